"""`probable`, `appleseed` and `guha` against the worked examples, the plain-Python reference and outside figures."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
import reference
from random_data import (
    assert_same,
    edge_frame,
    expected_predictions,
    keyed,
    loaded,
    predicted,
    query,
    random_edges,
    random_ratings,
)
from reference import beliefs
from reference.data import by_first
from reference.examples import parse_edges

from trustrec import Trustrec
from trustrec.core.settings import NetworkSettings
from trustrec.db.scope import stage
from trustrec.db.templates import SQL_FOLDER, Query
from trustrec.networks import network
from trustrec.networks.building import obtain_networks
from trustrec.networks.registry import NETWORKS

NAMES = ("probable", "appleseed", "guha")
MIXED = "A>B, A>C, A!D, B>C, B>E, B>F, C>E, C!F, D>G, E>H, G>B"
LATE = "A>B, A!D 0.1, B>C, C>D, C>E, D>E, D>G, E>F, G>H"
WORKED = [
    ("A>B 0.8, A>C 0.8, B>D 0.8", "appleseed", 2, {"B": 1, "C": 1, "D": 0.377778}),
    (MIXED, "probable", 3, {"B": 1, "C": 1, "D": -1, "E": 0.75, "H": 0.375}),
    (MIXED, "appleseed", 3, {"B": 0.824742, "C": 1, "D": -0.824742, "E": 0.458591, "F": -0.108076, "H": 0.194901}),
    (MIXED, "guha", 2, {"B": 1, "C": 1, "D": -1, "E": 1, "F": 0.111111}),
    (MIXED, "guha", 3, {"B": 1, "C": 1, "D": -1, "E": 1, "F": 0.085660, "G": 0.001569, "H": 0.081581}),
    (LATE, "appleseed", 3, {"B": 1, "C": 0.425, "D": 0.020417, "E": 0.154535, "G": 0.034118, "H": 0.0145}),
]


@pytest.fixture(scope="module")
def project():
    with loaded(edges=random_edges("first"), threads=1) as project:
        yield project


def stored(project, name):
    text = "select source_id, target_id, hops, weight from propagated where network = $name"
    return keyed(query(project, text, name=name), 3)


def with_hops(rows):
    return {(*pair, hops): weight for pair, (hops, weight) in rows.items()}


def of_sources(project, name, sources, **settings):
    """{(source, target, hops): weight}, built for these sources alone."""
    with project._database.open() as engine, stage(engine) as scope:
        keys = scope.table(Query("keys", "from _store.user_keys where list_contains($ids, user_id)").bind(ids=sources))
        tables = obtain_networks(scope, [NETWORKS[name]], NetworkSettings(**settings), sources=keys)
        ids = {row["user_key"]: row["user_id"] for row in engine.records("_store.user_keys")}
        rows = engine.records(tables.graded)
    return keyed([(ids[row["source_key"]], ids[row["target_key"]], row["hops"], row["weight"]) for row in rows], 3)


@pytest.mark.parametrize(("edges", "name", "horizon", "weights"), WORKED)
def test_worked_example(project, edges, name, horizon, weights):
    project.load(trust=edge_frame(parse_edges(edges)))
    project.propagate(horizon, name)
    for rows in (stored(project, name), with_hops(reference.network(parse_edges(edges), name, horizon))):
        assert {u: weight for (a, u, _), weight in rows.items() if a == "A"} == pytest.approx(weights, abs=1e-6)


@pytest.mark.parametrize(
    ("shape", "horizon", "rate"),
    [
        ({}, 1, 0.5),
        ({"edges": 250}, 2, 0.5),
        ({"edges": 150}, 3, 1),
        ({"distrust": 0.5, "edges": 120}, 4, 0.3),
        ({"distrust": 0}, 5, 0.5),
        ({"distrust": 1}, 3, 0.5),
        ({"users": 40, "edges": 85, "distrust": 0.1}, 30, 0.1),
    ],
    ids=str,
)
def test_random_graph(project, monkeypatch, shape, horizon, rate):
    monkeypatch.setattr(network, "BATCH_ROWS", 300)
    edges = random_edges(f"{shape}{horizon}", **shape)
    project.load(trust=edge_frame(edges))
    project.propagate(horizon, NAMES, decay_rate=rate)
    for name in NAMES:
        assert_same(stored(project, name), with_hops(reference.network(edges, name, horizon, p=rate)), 1e-8)


def test_guha_keeps_the_strongest_on_a_large_graph_with_ties_by_id(project):
    small = {pair: 1 if weight > 0 else -1 for pair, weight in random_edges("ties", edges=200).items()}
    sources = ["u0", "u7", "u29"]
    padding = [(f"a{n // 300}", f"b{n % 300}") for n in range(100_000 - len(small))]
    # Appended ids get later keys, so keys and ids differ in order.
    project.load(trust=edge_frame({pair: weight for pair, weight in small.items() if pair[1] > "u2"}))
    project.load(trust=edge_frame(edges := small | dict.fromkeys(padding, -1)))
    whole = {key: weight for key, weight in with_hops(reference.network(small, "guha", 3)).items() if key[0] in sources}
    assert_same(of_sources(project, "guha", sources, horizon=3, keep=4), whole)
    project.load(trust=edge_frame(edges := edges | {("b0", "b1"): -1}))
    out = by_first(edges)
    cut = with_hops({(a, u): row for a in sources for u, row in beliefs.guha(out, a, 3, 0.5, 4).items()})
    assert len(cut) < len(whole)
    assert_same(of_sources(project, "guha", sources, horizon=3, keep=4), cut)
    assert_same(of_sources(project, "guha", sources, horizon=3, keep=10**9), whole)


def test_predictions_the_one_query_and_a_copy_as_ones_own(tmp_path):
    ratings, edges = random_ratings("beliefs"), random_edges("beliefs")
    (tmp_path / "networks").mkdir()
    for name in NAMES:
        shutil.copy(SQL_FOLDER / f"networks/graded/rules/{name}.sql", tmp_path / "networks" / f"my_{name}.sql")
    methods = [f"reverse_cf@{name}" for name in NAMES]
    expected = expected_predictions(methods, ratings, edges)
    with loaded(ratings, edges, templates=tmp_path, threads=1) as project:
        for method in methods:
            found = {(method, user, item): value for user, item, _, value in query(project, project.method_sql(method))}
            assert_same(found, {key: value for key, value in expected.items() if key[0] == method})
        assert_same(predicted(project, project.predict(methods)), expected)
        copies = predicted(project, project.predict([method.replace("@", "@my_") for method in methods]))
        assert_same({(method.replace("my_", ""), *pair): value for (method, *pair), value in copies.items()}, expected)


@pytest.mark.parametrize(
    ("name", "target", "outcome", "path", "remark"),
    [
        ("probable", "H", "trusted", "ABEH", "weight 0.375, at 3 hops. The path is one that fits it."),
        ("probable", "F", "not reached", None, "F has no weight."),
        ("appleseed", "F", "distrusted", "ACF", "weight -0.1081, at 2 hops."),
        ("guha", "G", "trusted", None, "No path along the edges' direction fits it."),
    ],
)
def test_explaining_a_weight(project, caplog, name, target, outcome, path, remark):
    caplog.set_level("INFO", "trustrec")
    project.load(trust=edge_frame(parse_edges(MIXED)))
    (row,) = project.explain("A", target=target, network=name, horizon=3, decay_rate=0.5).itertuples()
    assert (row.outcome, row.path and "".join(row.path)) == (outcome, path)
    assert remark in caplog.text


@pytest.mark.slow
def test_the_figures_on_bitcoin_otc(real_data):
    figures = pd.read_csv(Path(__file__).parents[1] / "expected" / "beliefs.csv", dtype={"source_id": str})
    with Trustrec(":memory:") as project:
        project.load(trust=real_data("bitcoin-otc", "soc-sign-bitcoinotc.csv.gz"))
        for (name, horizon), group in figures.groupby(["network", "horizon"]):
            found = of_sources(project, name, list(group.source_id), horizon=int(horizon))
            for row in group.itertuples():
                sizes = [abs(w) for (a, _, _), w in found.items() if a == row.source_id and abs(w) >= 0.01 - 1e-9]
                assert (len(sizes), sum(sizes)) == pytest.approx((row.targets, row.total_weight), rel=0.01), row
