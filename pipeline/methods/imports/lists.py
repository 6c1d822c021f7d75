"""Lists made elsewhere, checked against the split that scores them."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from ...core import note, note_counts, option
from ...data.splits import IMPLAUSIBLE, SplitData
from ...db import Relation, Scope, among, sql
from ..list_batch import ListBatch
from ..method import Feature
from .base import ENOUGH_TO_TELL, Import
lazy from ...data.loading import record_files
lazy from ...data.reading import LISTS, read


@dataclass(frozen=True, kw_only=True)
class ImportedLists(Import):
    n: int  # the length at which they are scored
    rows: str = ""
    fold: int = 0

    supports = Feature.LISTS | Feature.EVENTS

    def for_split(self, scope: Scope, split: SplitData) -> Self:
        reading = read(scope, self.file, LISTS)
        ranked = "rating" in reading.found
        order = reading.found.get("rating") or reading.found.get("value", "")
        if not ranked and (not LISTS.value or LISTS.value.rank(order) is None):
            self._refuse(
                "does not say how its lists are ordered. Give it the header "
                "user_id,item_id,rank if the lowest number is best, or user_id,item_id,score if the highest is."
            )
        rows = scope.table("methods/imports/list_rows", given=reading.relation, assigned=split.whole)
        found = scope.engine.record(sql("methods/imports/list_faults", rows=rows, hidden=split.hidden, n=self.n))
        self._refuse_malformed(found, len(split.folds), ranked=ranked)
        self._refuse_other_split(found, ranked=ranked)
        record_files(scope.engine, [reading])
        note(f"The import {self.name} is ordered by {order}, {'lowest' if ranked else 'highest'} first.")
        remarks = {
            "Users with a hidden rating and no list, who score 0": found["missing_users"],
            f"Lists with under {self.n} items": found["short_lists"],
            "Rows left out, since their item has no known rating": found["cold_rows"],
            "Rows with the same score as the one before, ordered by item id": not ranked and found["tied_rows"],
        }
        note_counts({f"{remark}, in the import {self.name}": count for remark, count in remarks.items()})
        return replace(self, rows=rows)

    def for_fold(self, number: int) -> Self:
        return replace(self, fold=number)

    def item_scores(self, batch: ListBatch) -> Relation:
        return among(sql("methods/imports/list_scores", rows=self.rows, fold=self.fold), batch.users, "user_key")

    def _refuse_malformed(self, found: dict[str, Any], folds: int, *, ranked: bool) -> None:
        numbers = f"a column fold with each of 0 to {folds - 1}" if folds > 1 else "no fold but 0"
        if found["folds"] != list(range(folds)) or (folds > 1 and found["rows_without_fold"]):
            self._refuse(f"needs {numbers}, as this split has. Check {option('split')}, or number the lists' folds.")
        if found["stranger"]:
            self._refuse(f"names {found['stranger']}, which is not in the data. Write ids, not positions in a matrix.")
        if found["repeated_item"]:
            self._refuse(f"lists {found['repeated_item']} twice. Keep one row for each user and item.")
        if ranked and found["bad_rank"]:
            self._refuse(f"has a missing, fractional or repeated rank at {found['bad_rank']}. Number each list from 1.")
        if ranked and found["outscored"]:
            self._refuse(f"ranks {found['outscored']} after an item with a lower score. Keep only the right column.")
        if not ranked and found["rising_rows"] >= ENOUGH_TO_TELL and not found["falling_rows"]:
            self._refuse(
                "has scores that rise down every list, like ranks or distances. Give it a column rank, or put the "
                "highest score first."
            )
        if found["longest"] < self.n:
            self._refuse(
                f"has no list of {self.n} items, so it would lose for that alone. Make longer lists, or use "
                f"{option('top', found['longest'])}."
            )

    def _refuse_other_split(self, found: dict[str, Any], *, ranked: bool) -> None:
        fix = f"Use the {option('split')} and {option('seed')} that its training file was exported with"
        # Leaving them out would hide the only sign of a model that has learnt the hidden ratings.
        if found["known_rows"]:
            self._refuse(
                f"lists {found['known_rows']:,} pairs that this split knows, such as {found['known_pair']}. {fix}, "
                "and leave each user's training items out of the list."
            )
        # A smaller split of the same kind knows the hidden ratings that are closest, so its lists hit none of them.
        if -found["hits"] * math.log1p(-found["closer_than_hits"]) > IMPLAUSIBLE:
            self._refuse(f"seems made on a split that hides less, since it hits only part of this one. {fix}.")
        if found["hits"] >= ENOUGH_TO_TELL and found["holds_every_hidden"] and found["is_selection"]:
            cause = "holds every hidden pair of its users but few other items, as if the test file chose its candidates"
            if not ranked:
                self._refuse(f"{cause}. Score all the items that a user has not rated, and keep the best.")
            note(f"The import {self.name} {cause}. If so, its figures are far too high.")
        if not found["hits"]:
            note(f"The import {self.name} lists no hidden item. Check that it was trained on the training file alone.")
