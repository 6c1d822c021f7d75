"""The generated data holds what it is meant to."""

import csv
from collections import Counter
from contextlib import closing
from datetime import datetime
from itertools import combinations
from statistics import mean

import duckdb
import pytest
import reference

from trustrec.core.errors import TrustrecError
from trustrec.data.generate import generate
from trustrec.db.duck import DuckEngine

USERS, COMMUNITIES, SCALE = 600, 6, (1, 5)


def generated(folder, threads=1, **options):
    with closing(DuckEngine(duckdb.connect(config={"threads": threads}))) as engine:
        return generate(engine, folder, **options)


def read(path, header):
    names, *rows = csv.reader(path.read_text().splitlines())
    assert ",".join(names) == header
    assert len({datetime.fromisoformat(row[3]).year for row in rows}) > 1
    pairs = {(first, second): int(value) for first, second, value, _ in rows}
    assert len(pairs) == len(rows)
    return pairs


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("generated") / "it's new", users=USERS)


@pytest.fixture(scope="module")
def ratings(files):
    return read(files[0], "user,item,rating,time")


@pytest.fixture(scope="module")
def edges(files):
    return read(files[1], "source,target,weight,time")


def together(a, b):
    return int(a[1:]) % COMMUNITIES == int(b[1:]) % COMMUNITIES


def test_values(ratings, edges):
    assert len({user for user, _ in ratings}) == USERS
    assert set(ratings.values()) == {1, 2, 3, 4, 5}
    assert set(edges.values()) == {1, -1}
    assert all(source != target for source, target in edges)


def test_only_the_seed_changes_the_data(files, tmp_path):
    for first, again in zip(files, generated(tmp_path, threads=4, users=USERS), strict=True):
        assert first.read_bytes() == again.read_bytes()
    for first, other in zip(files, generated(tmp_path, users=USERS, seed=1), strict=True):
        assert first.read_bytes() != other.read_bytes()


def test_too_few_users(tmp_path):
    with pytest.raises(TrustrecError, match="20 or more"):
        generated(tmp_path, users=3)
    assert set(read(generated(tmp_path, users=20)[1], "source,target,weight,time").values()) == {1, -1}


def test_communities_trust_within_and_share_tastes(ratings, edges):
    assert mean(together(*pair) for pair, weight in edges.items() if weight > 0) > 0.8
    gaps = {True: [], False: []}
    for raters in reference.data.by_second(ratings).values():
        for a, b in combinations(list(raters)[:30], 2):
            gaps[together(a, b)].append(abs(raters[a] - raters[b]))
    assert mean(gaps[True]) < 0.9 * mean(gaps[False])


def test_cold_users_and_controversial_items(ratings, edges):
    cold = reference.segment("cold_users", ratings, edges, SCALE, 1)
    assert len({user for user, _ in cold}) >= USERS / 5
    controversial = reference.segment("controversial_items", ratings, edges, SCALE, 1)
    assert len({item for _, item in controversial}) >= 20
    assert len(controversial) < len(ratings) / 2


def test_no_segment_is_empty(ratings, edges):
    assert [name for name in reference.SEGMENTS if not reference.segment(name, ratings, edges, SCALE, 1)] == []


def test_a_few_bad_actors_are_distrusted_by_many_and_trusted_by_some(edges):
    distrusted = Counter(target for (_, target), weight in edges.items() if weight < 0)
    trusted = Counter(target for (_, target), weight in edges.items() if weight > 0)
    assert USERS / 20 < len(distrusted) < USERS / 10
    assert min(distrusted.values()) >= 10
    assert all(trusted[user] for user in distrusted)


def test_trust_helps_and_distrust_helps_more(ratings, edges):
    targets = list(ratings)[::10]

    def predictions(predictor, name):
        network = reference.network(edges, name)
        rows = reference.leave_one_out([predictor], ratings, network, SCALE, targets=targets)
        return {pair: row[predictor] for pair, row in rows.items() if row[predictor] is not None}

    methods = [predictions("item_mean", "direct"), *(predictions("trust_cf", n) for n in ("trust", "signed"))]
    common = set.intersection(*map(set, methods))
    baseline, trust, signed = (mean(abs(made[pair] - ratings[pair]) for pair in common) for made in methods)
    assert len(common) > len(targets) / 2
    assert signed < 0.97 * trust
    assert trust < 0.97 * baseline
