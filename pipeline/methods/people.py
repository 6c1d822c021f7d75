"""Whom to follow. Edges stand in for ratings, so that the lists of items become lists of users."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..core import note
from ..core.settings import EvidenceSettings
from ..data.dataset import STORED_EDGES, Dataset
from ..db import Relation, Scope, shape_of, sql, steps_in, without
from ..evidence.known import Known
from ..evidence.needs import Context
from ..networks.network import NetworkTables
from ..networks.registry import NETWORKS
from ..networks.reputation import widely_distrusted
from .list_batch import ListBatch, ListRequest, in_order
from .listing import top_lists
from .method import Feature, Fit, Learnt, Method
from .rankers.learned.candidates import Candidates
from .rankers.learned.catalogue import learn_catalogue
from .rankers.learned.evidence import EVIDENCE, Evidence
from .rankers.learned.fit import Learned
from .rankers.learned.likes import Likes

step = steps_in("methods/people")
# The evidence that only users have. sql/methods/people/ties.sql works these out.
TIES = {
    "follows_back": Evidence("follower", 1),
    "follows_returned": Evidence("follower", 0),
    "choosy_follower": Evidence("follower", 0),
    "followers_follow": Evidence("follower", 0.25),
    "first_choice": Evidence("popularity", 1),
    "follows_alike": Evidence("co-rater", 1),
    "followed_alike": Evidence("follower", 1),
}


class Graph:
    """Some known edges, as a ranker sees them."""

    def __init__(self, scope: Scope, dataset: Dataset, edges: Relation = STORED_EDGES) -> None:
        known = Known(scope, scope.table(step("as_ratings", edges=edges)), "user")
        as_rated = replace(dataset, ratings=dataset.edges, scale_min=-1, scale_max=1)
        self.context = Context(known, as_rated, NetworkTables(edges=edges), EvidenceSettings())
        self.excluded = scope.table(step("excluded", edges=edges, distrusted=widely_distrusted(scope, dataset, edges)))

    def lists(self, scope: Scope, method: Method, fit: Fit, users: Relation, n: int) -> str:
        """Every list of people is made here, so no method can get round the exclusions."""
        return top_lists(scope, self.context, method, fit, users, ListRequest(n, excluded=self.excluded))


@dataclass(frozen=True)
class Rule(Method):
    """A baseline: the most followed users, after those that it puts first."""

    by_friends: bool = False
    by_following_back: bool = False

    kind = "a ranker"
    supports = Feature.LISTS
    list_columns = ("score", "basis")

    def fit(self, scope: Scope, context: Context) -> Fit:
        followed = scope.table(step("most_followed", edges=context.networks.edges))
        return RuleFit(self, followed, in_order(scope, followed, "user"))


@dataclass(frozen=True)
class RuleFit(Fit):
    _rule: Rule
    _followed: str
    _order: str

    def item_scores(self, batch: ListBatch) -> Relation:
        inputs = {"users": batch.users, "edges": batch.context.networks.edges, "followed": self._followed}
        return step("rule_scores", shortlist=batch.shortlist(self._order), rule=self._rule, **inputs)


class PeopleCandidates(Candidates):
    evidence = EVIDENCE | TIES
    narrowing = 2  # people are found as well among half as many
    bars_likes_of_blocked = False

    def ties(self, batch: ListBatch, likes: Likes, catalogue: Mapping[str, Relation], voters: str) -> Relation:
        inputs = {"votes": likes.votes, "raters": likes.raters, "sample": likes.sample, **catalogue}
        return batch.scope.table(step("ties", users=batch.users, voters=voters, **inputs))


@dataclass(frozen=True)
class People(Learned):
    candidates = PeopleCandidates
    list_columns = Rule.list_columns
    share_of_hits = 1 / 3  # its fallback is weaker than `mixed`

    @property
    def name(self) -> str:
        return self.base

    def restore(self, scope: Scope, context: Context, learnt: Learnt) -> Fit:
        if learnt.facts:
            return super().restore(scope, context, learnt)
        note(f"There were too few edges to fit {self.name}, so it gives the lists of {FOLLOWERS_FIRST.name}.")
        return FOLLOWERS_FIRST.fit(scope, context)

    def catalogue(self, scope: Scope, context: Context, likes: Likes) -> dict[str, Relation]:
        """Without circles, since what a user's followers like is in that user's neighbours already."""
        chosen = scope.table(step("first_choices", sample=likes.sample, raters=likes.raters, items=likes.items))
        return learn_catalogue(scope, likes, shape_of(context.networks.edges)) | {"first_choices": chosen}

    def evidence(self, context: Context, likes: Likes) -> list[str]:
        return [name for name in super().evidence(context, likes) if name != "circles"]

    def hiding(self, scope: Scope, outer: Context, whole: Likes, hidden: str) -> tuple[Context, Likes, ListRequest]:
        edges, mutual = outer.networks.edges, scope.engine.record(sql("networks/mutual"))["mutual"]
        withheld = step("withheld", hidden=hidden, edges=edges, mutual=mutual, forecasts=self.forecasts)
        graph = Graph(scope, outer.dataset, scope.table(without(edges, withheld, "source_key", "target_key")))
        return graph.context, Likes.of(scope, graph.context), ListRequest(1, excluded=graph.excluded)


PEOPLE = People("people", network=NETWORKS["direct"])
FOLLOWERS_FIRST = Rule("followers_first", by_friends=True, by_following_back=True)
METHODS = {
    method.name: method
    for method in (Rule("most_followed"), Rule("friends_in_common", by_friends=True), FOLLOWERS_FIRST, PEOPLE)
}
