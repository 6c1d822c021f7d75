"""Predictions made elsewhere, checked against the split that scores them."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ...core import TrustrecError, note, option
from ...data.splits import SplitData
from ...db import Relation, Scope, sql
from ...evidence.formula import Formula
from ...evidence.needs import Context
from ..method import Feature
from .base import ENOUGH_TO_TELL, Import
lazy from ...data.loading import record_files
lazy from ...data.reading import PREDICTIONS, read


@dataclass(frozen=True, kw_only=True)
class Imported(Import):
    predictions: Relation | None = None

    supports = Feature.RATINGS | Feature.LEAVE_ONE_OUT

    def for_split(self, scope: Scope, split: SplitData) -> Self:
        reading = read(scope, self.file, PREDICTIONS)
        hidden = sql("methods/imports/one_fold", hidden=split.hidden) if split.leave_one_out else split.hidden
        rows = scope.table("methods/imports/keyed", given=reading.relation, hidden=hidden)
        found = scope.engine.record(sql("methods/imports/faults", rows=rows, hidden=hidden))
        self._refuse_faults(found, split, reading.found["value"])
        record_files(scope.engine, [reading])
        note(f"The import {self.name} takes its predictions from {reading.found['value']}.")
        if found["missing"]:
            note(f"The import {self.name} lacks {found['missing']:,} hidden pairs, which lowers its coverage.")
        return replace(self, predictions=scope.table("methods/imports/predictions", rows=rows))

    def formula(self, scope: Scope, context: Context, targets: Relation) -> Formula:
        return Formula("given", given=self.predictions)

    def _refuse_faults(self, found: dict[str, Any], split: SplitData, column: str) -> None:
        folds, is_telling = len(split.folds), found["rows"] >= ENOUGH_TO_TELL
        fix = f"Use the {option('split')} and {option('seed')} that it was exported with."
        if found["strangers"]:
            self._refuse(
                f"has {found['strangers']:,} pairs that this split does not hide, such as {found['stranger']}. {fix}"
            )
        if found["contradiction"]:
            self._refuse(f"has different predictions for {found['contradiction']}. Keep one.")
        # An export sorts each fold's test file. Joined end to end, those make one sorted block for each fold.
        in_blocks = found["blocks"] == folds and found["rows"] >= ENOUGH_TO_TELL * folds
        if folds > 1 and (found["stated_folds_mix"] or (in_blocks and found["blocks_mix"])):
            sign = "column of folds" if found["stated_folds_mix"] else "order of rows"
            raise TrustrecError(f"By its {sign}, the import {self.name} was made on other folds than these. {fix}")
        # By chance, a fold's size strays from its share by less than four times that share's square root.
        share = (found["pairs"] + found["missing"]) / folds
        is_one_fold = abs(found["pairs"] - share) < min(4 * share**0.5, share / 2) and found["stated_folds"] < 2
        if folds > 1 and is_telling and is_one_fold and found["blocks_mix"]:
            self._refuse(
                f"has about as many pairs as one fold, but they lie in several of these folds. "
                f"{fix} If it is of this split, add the pairs that it lacks, with empty predictions."
            )
        has_folds = 1 < found["stated_folds"] <= found["rows"] / ENOUGH_TO_TELL
        if split.leave_one_out and is_telling and (has_folds or found["missing"] > found["rows"]):
            self._refuse(
                f"has {'folds' if has_folds else 'under half of the ratings'}, but this run is "
                f"leave-one-out. {fix} If it is leave-one-out too, give it a row for every rating and no folds."
            )
        if is_telling and found["is_off_scale"]:
            raise TrustrecError(
                f"In the import {self.name}, {column} averages {found['mean']:.3g}, outside the scale of the ratings. "
                "Put predicted ratings, not ranks or probabilities, in a column named prediction."
            )
        if is_telling and found["is_truth"] and "prediction" not in column.lower():
            raise TrustrecError(
                f"In the import {self.name}, {column} holds the hidden ratings themselves. Put the predictions in a "
                "column named prediction."
            )
