"""`predict --control`: what a shuffle keeps, and that methods see only the altered edges."""

from collections import Counter

import pytest
from loading import refusal
from random_data import assert_same, expected_predictions, loaded, predicted, query, random_edges, random_ratings, rows

from trustrec.data.dataset import STORED_EDGES, Dataset
from trustrec.db.scope import stage
from trustrec.networks.controls import CONTROLS, Control

RATINGS, EDGES = random_ratings(2), random_edges(2, edges=200)
TRUST = {pair: weight for pair, weight in EDGES.items() if weight > 0}


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES, threads=1) as project:
        project.propagate()
        yield project


def altered(project, name, shuffle=None, seed=0):
    with project._database.open() as engine, stage(engine) as scope:
        found = engine.records(Control.parse(name, shuffle).alter(scope, Dataset.read(engine), STORED_EDGES, seed))
        ids = {row["user_key"]: row["user_id"] for row in engine.records("_store.user_keys")}
    edges = {(ids[row["source_key"]], ids[row["target_key"]]): row["weight"] for row in found}
    assert len(edges) == len(found) and all(source != target for source, target in edges)
    return edges


def ends(edges):
    """Each source's weights, and each target's signs."""
    return Counter([*((a, "out", w) for (a, _), w in edges.items()), *((b, w > 0) for (_, b), w in edges.items())])


def assert_same_degrees(found, original):
    assert not ends(found) - ends(original)
    assert len(original) - len(found) < len(original) / 100


def test_a_shuffle_keeps_degrees_and_moves_only_its_own_sign(project):
    assert altered(project, "trust-only") == TRUST
    rewired, of_distrust = altered(project, "rewired"), altered(project, "rewired-distrust")
    assert_same_degrees(rewired, TRUST)
    assert_same_degrees(of_distrust, EDGES)
    assert len(rewired.keys() & TRUST.keys()) < len(TRUST) / 2
    assert TRUST.items() <= of_distrust.items()
    assert len((of_distrust.keys() & EDGES.keys()) - TRUST.keys()) < (len(EDGES) - len(TRUST)) / 2


def test_a_shuffle_follows_from_its_seed_and_number_alone(project):
    first = altered(project, "rewired")
    with loaded(edges=dict(reversed(EDGES.items())), threads=2) as reordered:
        assert altered(reordered, "rewired", 1) == first
    assert first != altered(project, "rewired", 2) != altered(project, "rewired", seed=1) != first


def test_a_user_who_trusts_everybody_and_a_pair_of_friends_keep_their_degrees():
    celebrity = {pair: 1 for user in range(1, 200) for pair in (("u0", f"u{user}"), (f"u{user}", "u0"))}
    for edges in ({**dict.fromkeys(random_edges(0, 200, 600), 1), **celebrity}, {("a", "b"): 1, ("b", "a"): 1}):
        with loaded(edges=edges, threads=1) as project:
            for shuffle in (1, 2, 3):
                assert_same_degrees(altered(project, "rewired", shuffle), edges)


@pytest.mark.parametrize("control", CONTROLS)
def test_predictors_see_the_altered_edges_and_segments_the_real_ones(project, control):
    methods, stored = ["reverse_cf@direct", "split_cf@signed", "trust_mean@moletrust"], query(project, "from reach")
    results = project.predict(methods, control=control, seed=3)
    assert_same(predicted(project, results), expected_predictions(methods, RATINGS, altered(project, control, seed=3)))
    assert query(project, "from reach") == stored
    sizes = [set(rows(found[["segment", "ratings"]])) for found in (results, project.predict("item_mean"))]
    assert sizes[0] == sizes[1]
    shuffle = (None, None) if control == "trust-only" else (1, 3)
    text = "select control, seed, shuffle, shuffle_seed from runs where run_id = $run"
    assert query(project, text, run=results.run_id[0]) == [(control, 0, *shuffle)]


@pytest.mark.parametrize(("methods", "top"), [("blend@signed", None), ("mixed@direct,popular@signed", 5)])
def test_a_control_equals_a_database_of_its_edges(project, methods, top):
    options = {"split": "holdout:0.3", "seed": 1, "segment": "all", "top": top}
    found = project.predict(methods, control="rewired", shuffle=2, **options)
    with loaded(RATINGS, altered(project, "rewired", 2, seed=1), threads=1) as other:
        expected = other.predict(methods, **options)
    metric = "ndcg" if top else "rmse"
    assert list(found[metric]) == pytest.approx(list(expected[metric]))


def test_a_control_stores_no_network_and_refuses_what_it_cannot_alter():
    with loaded(RATINGS, TRUST, threads=1) as project:
        project.predict("trust_cf@trust", control="trust-only", segment="all")
        assert query(project, "from networks") == []
        assert "needs distrust edges" in refusal(project.predict, control="rewired-distrust")
        assert "Did you mean 'rewired'" in refusal(project.predict, control="rewire")
        assert "`shuffle` does not apply" in refusal(project.predict, shuffle=2)
        assert "outside model" in refusal(project.predict, control="rewired", imports={"theirs": "theirs.csv"})
