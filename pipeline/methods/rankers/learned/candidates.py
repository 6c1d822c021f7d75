"""The evidence for one batch of users: their own items, the raters who count, and the items worth scoring."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import ClassVar

from ....db import Query, Relation, union_all
from ....networks.network import Network
from ...list_batch import FEW_USERS, NO_PAIRS, ListBatch
from ...voting import stated_and_propagated
from .evidence import EVIDENCE, Evidence
from .likes import MOST_LIKES, Likes, step
from .solvers import RANK

RATERS = 100  # in each role
CANDIDATES = 150
WITH_EVIDENCE = 5000  # about so many items have some evidence for a user, which sizes the batches
RANDOM_ITEMS = 10  # beside the best, so that the fit also sees items with little evidence
POPULAR = 100  # so many of the popular items stand by for a user with little evidence


class Candidates:
    evidence: ClassVar[Mapping[str, Evidence]] = EVIDENCE
    narrowing = 1  # divides the number of candidates
    bars_likes_of_blocked = True

    def __init__(
        self, batch: ListBatch, likes: Likes, catalogue: Mapping[str, Relation], network: Network | None
    ) -> None:
        self._batch, self._likes, self._factors = batch, likes, catalogue["factors"]
        scope, context, users = batch.scope, batch.context, batch.users
        stated, links = stated_and_propagated(batch, network)
        self._stated = scope.table(stated)
        self._has_blocks = bool(network and context.dataset.distrust_edges)
        self._profiles = scope.table(
            step("profiles", votes=likes.votes, items=likes.items, users=users, most=MOST_LIKES)
        )
        inputs = {"sample": likes.sample, "raters": likes.raters, "stated": self._stated, "links": links}
        voters = scope.table(step("voters", profiles=self._profiles, keep=RATERS, **inputs))
        self.pieces: Relation = step(
            "pieces",
            voters=voters,
            sample=likes.sample,
            profiles=self._profiles,
            neighbours=catalogue["neighbours"],
            circles=step("circles", stated=self._stated, keep=RATERS),
            circle_likes=catalogue["circle_likes"],
            ties=self.ties(batch, likes, catalogue, voters),
        )
        if batch.size <= FEW_USERS:  # they are read twice, which for many users costs less than keeping them
            self.pieces = scope.table(self.pieces)

    def ties(self, batch: ListBatch, likes: Likes, catalogue: Mapping[str, Relation], voters: str) -> Relation:
        """Further pieces of evidence, for a subclass that has any."""
        return NO_PAIRS

    def best(self, evidence: Iterable[str]) -> str:
        """The pairs worth scoring: the best by a rough score, of the items that the user's list may hold."""
        batch, likes, n = self._batch, self._likes, self._batch.request.n
        batch.pairs_scored = WITH_EVIDENCE // self.narrowing * batch.size
        if self._has_blocks and self.bars_likes_of_blocked:
            inputs = {"stated": self._stated, "votes": likes.votes, "raters": likes.raters, "items": likes.items}
            excluded = union_all([batch.request.excluded, step("only_blocked", **inputs)])
            batch = replace(batch, request=replace(batch.request, excluded=excluded))
        popular = batch.shortlist(likes.order, least=POPULAR // self.narrowing)
        weights = {name: self.evidence[name].rough for name in evidence}
        rough = batch.allowed(step("rough_scores", pieces=self.pieces, popular=popular, weights=weights))
        return batch.scope.table(
            step("candidates", rough=rough, items=likes.items, keep=max(CANDIDATES // self.narrowing, 2 * n))
        )

    def to_learn_from(self, evidence: Iterable[str]) -> Query:
        inputs = {"users": self._batch.users, "raters": self._likes.raters, "items": self._likes.items}
        pairs = self._batch.allowed(
            step("with_random_items", candidates=self.best(evidence), each=RANDOM_ITEMS, **inputs)
        )
        return self.features(evidence, {"popularity": 0, "mean_vote": -1}, self._batch.scope.table(pairs))

    def features(self, evidence: Iterable[str], lowest: Mapping[str, float], pairs: Relation | None = None) -> Query:
        """One row per pair, by default the best ones, with all that is known of it."""
        pairs = pairs or self.best(evidence)
        tallies = step("tallies", pieces=self.pieces, candidates=pairs, evidence=evidence)
        inputs = {"profiles": self._profiles, "items": self._likes.items, "factors": self._factors}
        return step("features", candidates=pairs, tallies=tallies, rank=RANK, lowest=lowest, **inputs)
