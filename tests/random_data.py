"""Seeded random data in the reference's form, and the means to load it and to read results back."""

import math
import random
from contextlib import nullcontext

import pandas as pd
import pytest
import reference
from databases import without_comments

from trustrec import Trustrec

SCALE = (1, 5)
# Few values, so that ties and exact hits on a threshold are common.
GRADES = (0.2, 0.5, 0.6, 0.6, 0.8, 1, 1)


def random_edges(seed, users=30, edges=90, distrust=0.25):
    """Graded and signed, with cycles. Users with low numbers get more edges, and the last fifth state none."""
    draw = random.Random(f"edges {seed}")
    pairs = [(draw.randrange(users * 4 // 5), int(users * draw.random() ** 1.5)) for _ in range(edges)]
    return {
        (f"u{a}", f"u{b}"): draw.choice(GRADES) * (-1 if draw.random() < distrust else 1) for a, b in pairs if a != b
    }


def random_ratings(seed, users=30, items=14, values=(1, 2, 3, 4, 5), counts=(0, 1, 2, 3, 4, 5, 8, 11, 12)):
    """Some users have one rating or none, some never vary, and one item has a single rater."""
    draw = random.Random(f"ratings {seed}")
    ratings = {("u0", "lonely"): values[0]}
    for user in range(users):
        own = values if draw.random() < 0.7 else draw.choices(values, k=2)
        for item in draw.sample(range(items), min(items, draw.choice(counts))):
            ratings[f"u{user}", f"i{item}"] = draw.choice(own)
    return ratings


def rating_frame(ratings, times=None):
    frame = pd.DataFrame([(*pair, r) for pair, r in ratings.items()], columns=["user_id", "item_id", "rating"])
    return frame if times is None else frame.assign(time=[times[pair] for pair in ratings])


def edge_frame(edges):
    return pd.DataFrame([(*pair, w) for pair, w in edges.items()], columns=["source", "target", "weight"])


def loaded(ratings=None, edges=None, *, scale=SCALE, db=":memory:", **opening):
    """In memory, most views have no comments."""
    project = Trustrec(db, **opening)
    with without_comments() if db == ":memory:" else nullcontext():
        project.load(ratings and rating_frame(ratings), edges and edge_frame(edges), scale=scale if ratings else None)
    return project


def rows(frame):
    """Tuples, with None for NULL."""
    return [tuple(None if pd.isna(value) else value for value in row) for row in frame.itertuples(index=False)]


def query(project, text, **parameters):
    return rows(project.sql(text, **parameters))


def keyed(found, width):
    """Rows as {first `width` columns: last column}. A repeated key is a fault."""
    values = {row[:width]: row[-1] for row in found}
    assert len(values) == len(found)
    return values


def predicted(project, results):
    """{(method, user, item): prediction or None} of the one run in `results`."""
    (run,) = set(results.run_id)
    text = "select method, user_id, item_id, prediction from predictions where run_id = $run"
    return keyed(query(project, text, run=run), 3)


def hidden_by(project, split, seed=0):
    """One {(user, item): rating} per fold, as the evaluation of ratings hides them."""
    run = project.predict("item_mean", split=split, seed=seed, segment="all").run_id[0]
    found = query(project, "select fold, user_id, item_id, rating from predictions where run_id = $run", run=run)
    return [{row[1:3]: row[3] for row in found if row[0] == fold} for fold in sorted({row[0] for row in found})]


def expected_predictions(methods, ratings, edges, scale=SCALE, hidden=None, **settings):
    """The reference's answer in the form of `predicted`. Without `hidden` pairs it is leave-one-out."""
    of_network = ("horizon", "decay", "decay_rate", "conflicts", "mole_threshold")
    shape = {name.replace("decay_rate", "p"): value for name, value in settings.items() if name in of_network}
    options = {name: value for name, value in settings.items() if name not in of_network}
    by_network = {}
    for method in methods:
        predictor, _, name = method.partition("@")
        by_network.setdefault(name, {})[predictor] = method
    expected = {}
    for name, chosen in by_network.items():
        network = reference.network(edges, name, **shape) if name else None
        if hidden is None:
            values = reference.leave_one_out(chosen, ratings, network, scale, **options)
        else:
            known = {pair: rating for pair, rating in ratings.items() if pair not in hidden}
            values = {pair: reference.predict_many(chosen, *pair, known, network, scale, **options) for pair in hidden}
        expected |= {(chosen[p], *pair): value for pair, own in values.items() for p, value in own.items()}
    return expected


def assert_same(found, expected, tolerance=1e-7):
    """Compares {key: number or None}, and shows only what differs."""
    assert sorted(found.keys() ^ expected.keys(), key=str)[:10] == []

    def same(a, b):
        return a is b if None in (a, b) else math.isclose(a, b, rel_tol=0, abs_tol=tolerance)

    wrong = [(key, found[key], value) for key, value in expected.items() if not same(found[key], value)]
    if wrong:
        pytest.fail(f"{len(wrong)} of {len(expected)} differ, as (key, found, expected): {wrong[:8]}")


def snapshot(project):
    """A count and a digest of each stored table. It leaves out timings, and the last digits of sums."""
    columns = """
        select table_name, list(
            format(if(data_type like 'DOUBLE%', '{}::real' || if(data_type = 'DOUBLE', '', '[]'), '{}'), column_name)
        )
        from duckdb_columns()
        where schema_name = '_store' and table_name in (select table_name from duckdb_tables())
            and column_name not in ('started_at', 'seconds', 'network_seconds', 'bias')
        group by table_name
    """
    digests = [
        f"select '{table}', count(*), bit_xor(hash({', '.join(names)}))::varchar from _store.{table}"
        for table, names in project.sql(columns).itertuples(index=False)
    ]
    return sorted(query(project, " union all ".join(digests)))
