"""Lists by a ranker: each rater of an item has a say, and a vote."""

from ..db.templates import Query, sql
from ..evidence.scoring import Workspace
from .catalogue import Method
from .lister import Lister, Wish
from .ranking import RANKERS


class ByVotes(Lister):
    def __init__(self, workspace: Workspace, method: Method, known: str) -> None:
        super().__init__(workspace, method, known)
        votes = {"known": known, "dataset": workspace.dataset, "graded": RANKERS[method.base].graded}
        self._items = self._keep("items", sql("methods/rankers/item_votes", **votes))
        raters = self._keep("raters", sql("methods/rankers/rater_votes", **votes))
        self._context = {**votes, "items": self._items, "raters": raters, "network": method.network}

    def _scores(self, workspace: Workspace, wish: Wish) -> Query:
        context = {**self._context, "networks": workspace.networks, "threshold": workspace.settings.threshold}
        if self.method.network:
            self._define_links(workspace)
        self.engine.define("list_says", sql(f"methods/rankers/{self.method.base}", **context))
        self.engine.define("list_voices", sql("methods/rankers/voices", **context))
        self._define_shortlist(self._items, wish, voices="list_voices")
        return sql("methods/rankers/scores", **context)
