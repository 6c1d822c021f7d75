"""Which edges are hidden, and which are known meanwhile."""

from datetime import datetime
from functools import partial

from ...core import Source, TrustrecError, note, option
from ...data.dataset import STORED_EDGES
from ...data.ids import current
from ...data.loading import edges_before, keyed_test_edges, record_files
from ...data.reading import TRUST, read
from ...data.splits import Fold, Split
from ...db import Scope, without
from .edges import PAIR, step, without_reverses


def divide_edges(scope: Scope, split: Split, mutual: bool, *, signed: bool = False) -> tuple[list[Fold], str | None]:
    """The folds, and the fingerprint of a test file. `signed` says that the hidden signs will be scored."""
    if split.test is not None:
        return _by_test_file(scope, split.test, mutual, signed)
    if split.cut:
        return [_by_time(scope, split.cut, split.undated_edges_known)], None
    if split.kind not in ("holdout", "kfold"):
        raise TrustrecError(f"Edges cannot be scored on the split {split}. Use holdout:0.2, kfold:5 or time:DATE.")
    drawn = scope.table(step("drawn", edges=STORED_EDGES, seed=split.seed, mutual=mutual))
    side = partial(step, "splits/side", drawn=drawn, split=split)
    return [Fold(n, side(fold=n, hides=False), side(fold=n, hides=True)) for n in range(split.folds)], None


def _by_time(scope: Scope, cut: datetime, undated_known: bool) -> Fold:
    """An edge that stood before the cut is not hidden if it is stated again, since its past would give it away."""
    facts = scope.engine.record(step("facts", edges=STORED_EDGES))
    if facts["first_time"] is None:
        raise TrustrecError("A time split needs edges with times. Load them with a time column.")
    if facts["undated"] and not undated_known:
        raise TrustrecError(
            f"{facts['undated']:,} edges have no time, so they could leak the future into a time split. "
            f"Load them with a time column, or declare them known with {option('undated_edges_known', True)}."
        )
    known = scope.table(edges_before(cut, keep_undated=undated_known))
    later = step("splits/since", edges=STORED_EDGES, cut=cut)
    if not (scope.engine.count(known) and (stated := scope.engine.count(later))):
        raise TrustrecError(f"The edges run from {facts['first_time']} to {facts['last_time']}. Cut between the two.")
    hidden = without(later, known, *PAIR)
    if repeats := stated - scope.engine.count(hidden):
        note(f"Not scored, since their pair had an edge before the cut too: {repeats:,} edges.")
    return Fold(0, known, hidden)


def _by_test_file(scope: Scope, source: Source, mutual: bool, signed: bool) -> tuple[list[Fold], str]:
    reading = read(scope, source, TRUST)
    test = keyed_test_edges(scope, reading)
    facts = scope.engine.record(step("splits/test_facts", test=test, given=reading.relation, users=current("user")))
    if signed and facts["zeros"] and not facts["distrust"]:
        raise TrustrecError(
            f"{reading.label} has no distrust, and {facts['zeros']:,} rows of weight 0, which are no edges and would "
            "not be scored. Write distrust as -1, or remove those rows."
        )
    if signed and "value" not in reading.found:
        raise TrustrecError(
            f"{reading.label} has no signs to score. Add a column weight, with 1 for trust and -1 for distrust, or "
            f"predict its pairs with {option('pairs')}."
        )
    if not facts["related"]:
        raise TrustrecError(
            f"No edge of {reading.label} has a user of the loaded data. Check the file and its columns."
        )
    if facts["overlap"]:
        note(f"{facts['overlap']:,} test pairs are also among the loaded edges, and are left out of training.")
    record_files(scope.engine, [reading], "trust")
    known = without(STORED_EDGES, test, *PAIR)
    return [Fold(0, without_reverses(known, test) if mutual else known, test)], facts["fingerprint"]
