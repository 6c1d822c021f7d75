"""Picks each method's best settings on a split of the training data. No hidden rating of the run reaches the choice."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..core import TrustrecError, note, option
from ..data.dataset import STORED_RATINGS
from ..data.splits import Split, SplitData
from ..db import Scope, among, duckdb_only, sql
from .lists import fold_lists, for_lists
from .ratings import predict_fold
from .runs import Candidate, Folds, Setup
lazy from ..data.loading import edges_before

DIGITS = 9  # scores that agree to this many are a tie


class Validation:
    """Making one tries every candidate. `winners` has the place of each method's best."""

    def __init__(self, scope: Scope, setup: Setup, candidates: Sequence[Candidate], n: int | None) -> None:
        """The `setup` is that of the validation data. `n` is the length of lists, and None for ratings."""
        self._engine, self._candidates, self._metric = scope.engine, candidates, "ndcg" if n else "rmse"
        self._labels = candidates[0].line_up.labels
        ready = [candidate.for_split(scope, setup.split) for candidate in candidates]
        found = _ndcg(scope, setup, ready, n) if n else _rmse(scope, setup, ready)
        self._scores = {(row["method"], row["candidate"]): row for row in found if row["score"] is not None}
        if not self._scores:
            raise TrustrecError(
                "Nothing could be scored on the validation data, so nothing can be chosen. Use a larger "
                f"{option('validate')} or wider segments; for ratings, a {option('fallback')} also helps."
            )
        best = [self._best(method) for method in range(len(self._labels))]
        # A method that the settings do not change joins the run of the most others.
        votes = Counter(candidate for tied in best for candidate in tied)
        self.winners = [max(tied, key=votes.__getitem__) for tied in best]
        for method, tied in enumerate(best):
            if row := self._scores.get((method, self.winners[method])):
                decisive = [
                    f"{name} {value}{_at_an_end(value, {one.varied[name] for one in candidates})}"
                    for name, value in candidates[row["candidate"]].varied.items()
                    if all(candidates[other].varied[name] == value for other in tied)
                ]
                score = f"{self._metric.upper()} {row['score']:.4f} on {row['scored']:,} {'users' if n else 'ratings'}"
                outcome = f"best with {', '.join(decisive)}" if decisive else "equally good with several settings"
                note(f"In validation, {self._labels[method]} was {outcome}: {score}.")
            else:
                note(f"In validation, {self._labels[method]} could not be scored, so its settings are not tuned.")

    def store(self, run_id: int, methods: Sequence[int], seed: int) -> None:
        records = [
            {"score": None, "scored": 0}
            | self._scores.get((method, place), {})
            | {"run_id": run_id, "method": self._labels[method], "settings": json.dumps(candidate.varied)}
            | {"seed": seed, "metric": self._metric, "chosen": place == self.winners[method]}
            for method in methods
            for place, candidate in enumerate(self._candidates)
        ]
        self._engine.append_records("_store.validations", records)

    def _best(self, method: int) -> list[int]:
        """Among equal scores, those that cover the most."""
        sign = 1 if self._metric == "ndcg" else -1
        merits = [
            (round(sign * row["score"], DIGITS), row["covered"]) if (row := self._scores.get((method, place))) else ()
            for place in range(len(self._candidates))
        ]
        return [place for place, merit in enumerate(merits) if merit == max(merits)]


def split_for_validation(scope: Scope, split: Split, divided: SplitData, share: float, seed: int) -> SplitData:
    """Splits the training data of `divided` in the way of `split`, so that the choice is made for the same task."""
    duckdb_only(scope.engine, option("validate"))
    if not (split.cut or split.newest):
        return divided.for_validation(scope, share, seed)
    training = among(STORED_RATINGS, divided.folds[0].known, "user_key", "item_key")
    try:
        if split.newest:
            note(f"Validating on {split} of the training ratings, whatever the share.")
            assignment = sql("data/splits/by_recency", ratings=training, newest=split.newest, seed=split.seed)
            return replace(split.folds_of(scope, assignment), edges=divided.edges)
        cut = scope.engine.record(sql("evaluate/validation/cut", ratings=training, share=share))["cut"]
        note(f"Validating on the training ratings from {cut} on, with the edges as they stood before that.")
        inner = replace(split, cut=cut).folds_of(scope, sql("data/splits/by_time", ratings=training, cut=cut))
        edges = scope.table(edges_before(cut, keep_undated=split.undated_edges_known))
        return replace(inner, edges=edges, knows_counts=False)
    except TrustrecError as error:
        raise TrustrecError(f"{option('validate')} splits the training ratings again. {error}") from error


def _at_an_end(value: Any, tried: set[Any]) -> str:
    """A better value may lie beyond it. Of two values, each is an end."""
    if isinstance(value, str) or len(tried) < 3:
        return ""
    return {min(tried): " (the lowest tried)", max(tried): " (the highest tried)"}.get(value, "")


def _rmse(scope: Scope, setup: Setup, candidates: Sequence[Candidate]) -> list[dict[str, Any]]:
    errors = None
    for place, candidate in enumerate(candidates):
        shape = {"candidate": place, "methods": len(candidate.line_up.methods)}
        with Scope(scope.engine) as own:
            for fold, inner, context in Folds(own, setup, candidate):
                for batch in predict_fold(inner, setup, fold, context, candidate.line_up):
                    errors = scope.gather(errors, "evaluate/validation/errors", predictions=batch, **shape)
    return scope.engine.records(sql("evaluate/validation/rmse", errors=errors))


def _ndcg(scope: Scope, setup: Setup, candidates: Sequence[Candidate], n: int) -> list[dict[str, Any]]:
    found = []
    for place, candidate in enumerate(candidates):
        with Scope(scope.engine) as own:
            for fold, inner, context in Folds(own, setup, candidate):
                context, relevant = for_lists(inner, setup, fold, context, sql("evaluate/validation/one_segment"))
                for number, (method, lists) in enumerate(fold_lists(fold, context, candidate, relevant, n)):
                    scores = sql("evaluate/lists/user_scores", lists=lists, relevant=relevant, run_id=0, fold=0, n=n)
                    mean = sql("evaluate/validation/ndcg", user_scores=scores, candidate=place, method=number)
                    found.append(scope.engine.record(mean.bind(method=method.name)))
    return found
