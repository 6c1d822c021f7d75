"""What the tests of the load stage share."""

from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from databases import without_comments

from trustrec.core.errors import TrustrecError
from trustrec.data import loading, reading
from trustrec.data.reading import RATINGS
from trustrec.db.scope import stage
from trustrec.db.storage import open_database

INPUTS = Path(__file__).with_name("inputs")
# What version 0.1.0 wrote, and the files that it loaded.
RELEASED = Path(__file__).parent / "formats" / "0001"
RELEASED_FILES = {
    "ratings": RELEASED / "ratings.csv",
    "trust": RELEASED / "trust.csv",
    "distrust": RELEASED / "blocks.csv",
    "skip_bad_rows": True,
}
CLEAN_RATINGS = [
    ("ann", "tea", 4.5),
    ("ann", "jam", 2),
    ("bo", "tea", 3.5),
    ("bo", "jam", 1),
    ("bo", "rye", 5),
    ("zoë", "tea", 4),
    ("zoë", "rye", 2.5),
    ("007", "jam", 3),
    ("7", "jam", 5),
]
CLEAN_EDGES = [("ann", "bo", 1), ("bo", "zoë", 1), ("ann", "007", -1), ("zoë", "7", 1)]


@without_comments()
def fresh():
    return open_database(":memory:", write=True)


shared_engine = cache(fresh)


def load(engine, ratings=None, trust=None, distrust=None, events=None, **options):
    with stage(engine) as scope:
        sources = {"ratings": ratings, "events": events, "trust": trust, "distrust": distrust}
        return loading.load(scope, sources, loading.LoadOptions(**options))


def select(engine, text):
    return engine.connection.execute(text).fetchall()


def stored_ratings(engine):
    return sorted(select(engine, "select user_id, item_id, rating from ratings"))


def stored_edges(engine):
    return sorted(select(engine, "select source_id, target_id, weight from edges"))


def read(source, shape=RATINGS, **options):
    """The rows in their order. A time is left off where there is none."""
    with stage(shared_engine()) as scope:
        given = reading.read(scope, source, shape, **{"option": "ratings", **options}).relation
        rows = select(scope.engine, f"select * exclude (others, position) from {given} order by position")
    return [row[:3] if row[3:] == (None,) else row for row in rows]


def refusal(call, *arguments, **options):
    with pytest.raises(TrustrecError) as caught:
        call(*arguments, **options)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def written(folder, content, name="table.csv"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def frame(rows, names="user item rating time"):
    return pd.DataFrame(rows, columns=names.split()[: len(rows[0])])


def edge_frame(rows):
    return frame(rows, "source target weight time")
