"""Reads the ratings that `test` hides, and checks them against the loaded data."""

from ..core import Source, TrustrecError, note, option
from ..db import Relation, Scope, duckdb_only, sql
from .dataset import Dataset
from .ids import current
from .loading import keyed_test_ratings, record_files
from .reading import EVENTS, RATINGS, read


def read_test_file(scope: Scope, source: Source, dataset: Dataset) -> tuple[Relation, str]:
    """The ratings by key, and their fingerprint."""
    engine = duckdb_only(scope.engine, option("test"))
    reading = read(scope, source, EVENTS if dataset.events else RATINGS)
    test = keyed_test_ratings(scope, reading)
    if dataset.events:
        test = sql("data/splits/as_events", ratings=test)
    facts = engine.record(sql("data/splits/test_facts", test=test, users=current("user"), items=current("item")))
    if facts["lowest"] < dataset.scale_min or facts["highest"] > dataset.scale_max:
        raise TrustrecError(
            f"The test ratings run from {facts['lowest']:g} to {facts['highest']:g}, outside the loaded scale of "
            f"{dataset.scale_min:g} to {dataset.scale_max:g}. Check the file's columns, or load with {option('scale')}."
        )
    strange = [
        f"no {kind} of {reading.label} is in the loaded data: it has ids such as {facts[f'{kind}_example']!r}, and "
        f"the data such as {facts[f'loaded_{kind}_example']!r}"
        for kind in ("user", "item")
        if not facts[f"known_{kind}s"]
    ]
    # Only new users, or only new items, make a test of cold starts. With both, nothing known bears on the test.
    if len(strange) == 2:
        raise TrustrecError(f"The ids do not match, since {'; and '.join(strange)}. Check the file and its columns.")
    for cause in strange:
        note(f"This run tests cold starts alone, since {cause}.")
    if facts["overlap"]:
        note(f"{facts['overlap']:,} test pairs are also among the loaded ratings, and are left out of training.")
    record_files(engine, [reading])
    return test, str(facts["fingerprint"])
