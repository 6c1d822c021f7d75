"""Lists by a ranker: each rater of an item has a say, and a vote."""

from ..methods import Method
from ..rankers import RANKERS
from ..scoring import Workspace
from ..templates import Query, sql
from .lister import Lister, Wish


class ByVotes(Lister):
    def __init__(self, workspace: Workspace, method: Method, known: str) -> None:
        super().__init__(workspace, method, known)
        votes = {"known": known, "dataset": workspace.dataset, "graded": RANKERS[method.base].graded}
        self._items = self._keep("items", sql("rankers/item_votes", **votes))
        raters = self._keep("raters", sql("rankers/rater_votes", **votes))
        self._context = {**votes, "items": self._items, "raters": raters, "network": method.network}

    def _scores(self, workspace: Workspace, wish: Wish) -> Query:
        context = {**self._context, "networks": workspace.networks, "threshold": workspace.settings.threshold}
        if self.method.network:
            self._define_links(workspace)
        self.engine.define("list_says", sql(f"rankers/{self.method.base}", **context))
        self.engine.define("list_voices", sql("rankers/voices", **context))
        self._define_shortlist(self._items, wish, voices="list_voices")
        return sql("rankers/scores", **context)
