"""Fits `learned`: hides some ratings, gathers evidence from the others, and learns what would have found them."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ....core import note
from ....data.splits import SplitData
from ....db import Query, Relation, Scope, shape_of, sql, without
from ....db.arrays import to_arrays
from ....evidence.known import Known
from ....evidence.needs import Context
from ...list_batch import ListBatch, ListRequest
from ...listing import in_user_batches
from ...method import Feature, Fit, Learnt, Method
from ...voting import LIST_COLUMNS
from ..mixed import METHOD as MIXED
from .candidates import Candidates
from .catalogue import learn_catalogue, still_valid
from .likes import Likes, step
from .solvers import softmax_weights

# The weights are fitted to the hidden likes of so many users, or of fewer if that gives enough likes.
MOST_USERS, ENOUGH_LIKES = 7000, 18_000
FEWEST_HITS = 300  # hidden likes among the candidates. With fewer, the fixed weights of `mixed` do as well.
NEGLIGIBLE = 0.01  # a share of the ratings. For less, the catalogue is not worth learning a second time.


@dataclass(frozen=True)
class Learned(Method):
    forecasts: bool = True  # whether the ratings to find are newer than the known ones
    uses_counts: bool = True

    kind = "a ranker"
    supports = Feature.LISTS | Feature.EVENTS | Feature.REASONS | Feature.STORING
    fit_reads_network = True
    list_columns = LIST_COLUMNS
    share_of_hits = 1.0  # of FEWEST_HITS, which a fit needs to beat its fallback
    candidates: ClassVar[type[Candidates]] = Candidates

    def for_split(self, scope: Scope, split: SplitData) -> Self:
        return replace(self, forecasts=not split.is_random, uses_counts=split.knows_counts)

    def fit(self, scope: Scope, context: Context) -> Fit:
        likes = Likes.of(scope, context, heeds_edges=bool(self.network), with_counts=self.uses_counts)
        with Scope(scope.engine) as work:
            learnt = self._learn(scope, work, context, likes)
        if not learnt.facts:
            return self.restore(scope, context, learnt)
        return LearnedFit(self, likes, replace(learnt, tables=learnt.tables or self.catalogue(scope, context, likes)))

    def restore(self, scope: Scope, context: Context, learnt: Learnt) -> Fit:
        if learnt.facts:
            likes = Likes.of(scope, context, heeds_edges=bool(self.network))
            return LearnedFit(self, likes, replace(learnt, tables=still_valid(scope, learnt.tables, likes)))
        mixed = replace(MIXED, network=self.network)
        note(f"There were too few likes to fit {self.name}, so it gives the lists of {mixed.name}.")
        return mixed.fit(scope, context)

    def catalogue(self, scope: Scope, context: Context, likes: Likes) -> dict[str, Relation]:
        edges = context.networks.edges
        return learn_catalogue(scope, likes, edges if self.network else shape_of(edges))

    def evidence(self, context: Context, likes: Likes) -> list[str]:
        """The pieces that this data can give."""
        network, has_distrust = self.network, context.dataset.distrust_edges
        needs = {
            "like_favourites": likes.variety["has_favourites"],
            "like_recent": likes.variety["has_times"] and self.forecasts,
            "like_disliked": likes.variety["has_dislikes"],
            "trusted": network,
            "circles": network,
            "blocked": network and has_distrust,
            "trusted_further": network and network.propagates,
            "distrusted_further": network and network.propagates and network.has_distrust and has_distrust,
        }
        return [name for name in self.candidates.evidence if needs.get(name, True)]

    def hiding(self, scope: Scope, outer: Context, whole: Likes, hidden: str) -> tuple[Context, Likes, ListRequest]:
        """What is known while the fit hides some ratings, and what the lists may then hold."""
        rest, kind = scope.table(without(whole.votes, hidden, "user_key", "item_key")), whole.kind
        context = replace(outer, known=Known(scope, rest, kind))
        return context, Likes(scope, rest, kind, whole.distrusted), ListRequest(1)

    def _learn(self, owner: Scope, scope: Scope, outer: Context, whole: Likes) -> Learnt:
        """No facts if there is too little to learn from. Tables, for the `owner`, only if they need no rebuilding."""
        engine, evidence, kind = scope.engine, self.evidence(outer, whole), whole.kind
        shape = {"kind": kind, "users": MOST_USERS, "likes": ENOUGH_LIKES, "by_time": "like_recent" in evidence}
        hidden = scope.table(step("inner_split", votes=whole.votes, **shape))
        if engine.count(wanted := step("hidden_likes", hidden=hidden)) < FEWEST_HITS * self.share_of_hits:
            return Learnt({}, {})
        context, likes, request = self.hiding(scope, outer, whole, hidden)
        is_nearly_whole = engine.count(hidden) < NEGLIGIBLE * engine.count(whole.votes)
        catalogue, features = self.catalogue(owner if is_nearly_whole else scope, context, likes), None
        users = sql("evidence/plan/users", targets=hidden)
        for batch in in_user_batches(scope, context, self, users, request, f"Fitting {self.name}"):
            candidates = self.candidates(batch, likes, catalogue, self.network)
            features = scope.gather(features, candidates.to_learn_from(evidence))
        scales = engine.record(step("scales", features=features, evidence=evidence))
        examples = to_arrays(scope, step("examples", features=features, hidden=wanted, scales=scales))
        if examples["is_hit"].sum() < FEWEST_HITS * self.share_of_hits:
            return Learnt({}, {})
        facts = {"scales": scales, "lowest": engine.record(step("lowest", features=features))}
        return Learnt(catalogue if is_nearly_whole else {}, facts | {"weights": softmax_weights(examples)})


@dataclass(frozen=True)
class LearnedFit(Fit):
    _method: Learned
    _likes: Likes
    _learnt: Learnt

    scores_in_one_query = True

    def learnt(self) -> Learnt:
        return self._learnt

    def item_scores(self, batch: ListBatch) -> Relation:
        return step("scores", terms=self._terms(self._candidates(batch)), **self._weights)

    def reasons(self, batch: ListBatch, pair: str) -> Relation:
        candidates = self._candidates(batch)
        parts = {name: piece.part for name, piece in candidates.evidence.items()}
        inputs = {"terms": self._terms(candidates, pair), "pieces": candidates.pieces, "pair": pair}
        return step("reasons", scales=self._learnt.facts["scales"], parts=parts, **inputs, **self._weights)

    @property
    def _weights(self) -> dict[str, list[float]]:
        columns = zip(*self._learnt.facts["weights"].values(), strict=True)
        return dict(zip(("base", "by_activity", "by_popularity"), map(list, columns), strict=True))

    def _candidates(self, batch: ListBatch) -> Candidates:
        return self._method.candidates(batch, self._likes, self._learnt.tables, self._method.network)

    def _terms(self, candidates: Candidates, pairs: Relation | None = None) -> Query:
        scales, lowest = self._learnt.facts["scales"], self._learnt.facts["lowest"]
        return step("terms", features=candidates.features(scales, lowest, pairs), scales=scales)
