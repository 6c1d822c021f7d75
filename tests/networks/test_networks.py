"""Every network against the plain-Python reference."""

from collections import Counter
from dataclasses import replace

import pytest
import reference
from random_data import assert_same, edge_frame, keyed, loaded, query, random_edges, rows

from trustrec.db.duck import DuckEngine
from trustrec.networks import masks
from trustrec.networks import network as networks
from trustrec.networks.registry import NETWORKS

ALL = ("trust", "debugged", "signed", "moletrust", "tidaltrust")


def check(project, edges, horizon, names=ALL, decay="linear", decay_rate=0.5, conflicts="any", mole_threshold=0.6):
    """Propagates, and compares `propagated`, `conflicts` and `reach` with the reference."""
    reach = project.propagate(
        horizon, names, decay=decay, decay_rate=decay_rate, conflicts=conflicts, mole_threshold=mole_threshold
    )
    expected = {
        name: reference.network(edges, name, horizon, decay, decay_rate, conflicts, mole_threshold) for name in names
    }
    weights = {(name, *pair, hops): w for name in names for pair, (hops, w) in expected[name].items()}
    found = query(project, "select network, source_id, target_id, hops, weight from propagated")
    assert_same(keyed(found, 4), weights, 1e-9)

    dropped = reference.conflicts(edges, horizon, conflicts) if "signed" in names else {}
    assert keyed(query(project, "select source_id, target_id, hops from conflicts"), 2) == dropped

    counts = Counter((name, hops, "trusted" if w > 0 else "distrusted") for (name, _, _, hops), w in weights.items())
    counts.update(("signed", hops, "dropped") for hops in dropped.values())
    if "debugged" in names:
        removed = expected["trust"].keys() - expected["debugged"].keys()
        counts.update(("debugged", expected["trust"][pair][0], "dropped") for pair in removed)
    for frame in (reach, project.sql("select * from reach")):
        cells = frame.melt(["network", "hops"], ["trusted", "distrusted", "dropped"])
        assert keyed(rows(cells[cells.value > 0]), 3) == counts


@pytest.fixture(scope="module")
def project():
    """Shared, so every test also shows that nothing remains of the edges and networks before it."""
    with loaded(edges=random_edges("first")) as project:
        yield project


@pytest.mark.parametrize("example", reference.WORKED_EXAMPLES, ids=lambda e: f"{e.network}-{e.horizon}-{e.conflicts}")
def test_worked_example(project, example):
    project.load(trust=edge_frame(example.edges))
    project.propagate(example.horizon, example.network, conflicts=example.conflicts)
    text = "select target_id, weight from propagated where source_id = 'A' and network = $name"
    assert dict(query(project, text, name=example.network)) == pytest.approx(example.weights)
    assert dict(query(project, "select target_id, hops from conflicts where source_id = 'A'")) == example.dropped


@pytest.mark.parametrize(
    ("shape", "horizon", "settings"),
    [
        ({}, 1, {}),
        ({}, 2, {"conflicts": "nearest", "decay": "none"}),
        ({"edges": 250}, 2, {}),
        ({"edges": 150}, 3, {"decay": "exponential", "mole_threshold": 0}),
        ({"distrust": 0.5}, 4, {"decay": "exponential", "decay_rate": 0.3, "mole_threshold": 0.5}),
        ({"distrust": 0}, 5, {"mole_threshold": 1}),
        ({"distrust": 1}, 3, {}),
        ({"users": 80, "edges": 170, "distrust": 0.1}, 12, {"conflicts": "nearest", "mole_threshold": 0.2}),
        ({"users": 80, "edges": 170, "distrust": 0.1}, 1000, {}),
    ],
    ids=str,
)
def test_random_graph(project, shape, horizon, settings):
    edges = random_edges(f"{shape}{horizon}", **shape)
    project.load(trust=edge_frame(edges))
    check(project, edges, horizon, **settings)


def test_a_long_ring_is_followed_to_its_end(project):
    edges = {(f"u{n}", f"u{(n + 1) % 70}"): 0.9 for n in range(70)} | {("u40", "u5"): -1}
    project.load(trust=edge_frame(edges))
    check(project, edges, 100)


@pytest.mark.parametrize(("threads", "batch_rows", "conflicts"), [(1, 1, "any"), (4, networks.BATCH_ROWS, "nearest")])
def test_several_blocks_of_sources_with_any_batch_size_and_threads(monkeypatch, threads, batch_rows, conflicts):
    monkeypatch.setattr(networks, "BATCH_ROWS", batch_rows)
    edges = random_edges(0, users=4400, edges=6500)
    assert len({source for source, _ in edges}) > 5 * 512
    check(loaded(edges=edges, threads=threads), edges, 3, ("trust", "debugged", "signed"), conflicts=conflicts)


@pytest.mark.parametrize("horizon", [1, 2, 4])
def test_the_loop_over_levels_for_an_engine_without_recursion(project, monkeypatch, horizon):
    monkeypatch.setattr(DuckEngine, "recurses", False)
    edges = random_edges(5)
    project.load(trust=edge_frame(edges))
    check(project, edges, horizon, ("trust", "debugged", "signed"))


@pytest.mark.parametrize("distrust", [0, 0.3])
@pytest.mark.parametrize("names", [("signed",), ("signed", "trust", "debugged")], ids=["alone", "reusing"])
def test_signed_is_the_same_whether_or_not_it_reuses_trust(monkeypatch, names, distrust):
    monkeypatch.setattr(networks, "BATCH_ROWS", 1)
    edges = random_edges(6, users=3600, edges=5500, distrust=distrust)
    assert len({source for source, _ in edges}) > 4 * 512
    check(loaded(edges=edges), edges, 2, names)


def test_tidaltrust_counts_a_path_that_is_weaker_by_rounding_alone(project):
    edges = {("a", "b"): 0.1 + 0.2, ("a", "c"): 0.3, ("a", "d"): 0.2, ("b", "e"): 1, ("c", "e"): 0.5, ("d", "e"): 0.1}
    project.load(trust=edge_frame(edges))
    project.propagate(2, "tidaltrust")
    assert query(project, "select weight from propagated where hops = 2") == [(pytest.approx(0.75),)]


def test_graded_networks_in_the_smallest_batches(monkeypatch):
    monkeypatch.setattr(networks, "BATCH_ROWS", 1)
    edges = random_edges(1, users=25, edges=120)
    check(loaded(edges=edges, threads=1), edges, 3, ("moletrust", "tidaltrust"))


def test_direct_is_the_edges_as_loaded(project):
    edges = random_edges(2)
    project.load(trust=edge_frame(edges))
    check(project, edges, 3, ("direct",))


def test_propagating_replaces_the_earlier_networks(project):
    edges = random_edges(3)
    project.load(trust=edge_frame(edges))
    project.propagate(3, "trust,moletrust")
    check(project, edges, 2, ("signed",))
    assert query(project, "select network, horizon from networks") == [("signed", 2)]


def test_new_edges_leave_no_network_behind(project):
    project.propagate(2, ALL)
    project.load(trust=edge_frame(random_edges(4)))
    for relation in ("propagated", "conflicts", "reach", "networks"):
        assert query(project, f"select * from {relation}") == []


def test_a_new_search_has_its_own_rows_and_leaves_the_others_alone(project, monkeypatch):
    monkeypatch.setitem(NETWORKS, "twin", replace(NETWORKS["trust"], name="twin"))
    step = masks.step
    monkeypatch.setattr(masks, "step", lambda name, **inputs: step(name.replace("twin_", "trust_"), **inputs))
    edges = random_edges("twin", distrust=0)
    project.load(trust=edge_frame(edges))
    project.propagate(2, "trust,twin,signed")
    pairs = dict(query(project, "select network, count(*) from propagated group by network"))
    assert pairs["twin"] == pairs["signed"] == pairs["trust"] == len(reference.network(edges, "trust", 2))
