"""The options of `predict`, the networks it uses, and the runs it stores."""

import math

import pandas as pd
import pytest
import reference
from pytest import approx
from random_data import (
    assert_same,
    edge_frame,
    expected_predictions,
    loaded,
    predicted,
    query,
    random_edges,
    random_ratings,
    rating_frame,
    rows,
)

from trustrec import TrustrecError
from trustrec.networks import building

RATINGS, EDGES = random_ratings(0), random_edges(0)
HOLDOUT = {"split": "holdout:0.3", "seed": 2}


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES) as project:
        yield project


@pytest.fixture(scope="module")
def hidden(project):
    return sorted(key[1:] for key in predicted(project, project.predict("top_rating", segment="all", **HOLDOUT)))


def outside(values):
    return pd.DataFrame([(*pair, value) for pair, value in values], columns=["user_id", "item_id", "prediction"])


def test_a_fallback_fills_the_gaps_and_is_labelled(project):
    results = project.predict("trust_cf@direct", fallback="item_mean", segment="all")
    plain = expected_predictions(["trust_cf@direct", "item_mean"], RATINGS, EDGES)
    filler = {pair: plain["item_mean", *pair] for pair in RATINGS}
    gaps = {pair for pair in RATINGS if plain["trust_cf@direct", *pair] is None}
    expected = {("item_mean", *pair): value for pair, value in filler.items()} | {
        ("trust_cf@direct+item_mean", *pair): filler[pair] if pair in gaps else plain["trust_cf@direct", *pair]
        for pair in RATINGS
    }
    assert_same(predicted(project, results), expected)
    filled = sum(filler[pair] is not None for pair in gaps)
    assert 0 < filled < len(gaps)
    assert list(results.filled) == approx([filled / len(RATINGS), 0])


def test_blanks_around_a_fallback_do_not_switch_it_off(project):
    assert list(project.predict("cf", fallback=" item_mean", segment="all").method) == ["cf+item_mean", "item_mean"]


@pytest.mark.parametrize(("scale", "values"), [((0.5, 4), (0.5, 1, 2.5, 4)), ((-2, 2), (-2, -1, 0, 2))])
def test_rounding_snaps_to_the_nearest_step_with_halves_going_up(scale, values):
    ratings, methods = random_ratings(1, values=values), ["user_mean", "cf"]
    project, step = loaded(ratings, scale=scale), reference.step_of(ratings, scale)
    expected = {
        key: None if value is None else scale[0] + step * math.floor((value - scale[0]) / step + 0.5 + 1e-9)
        for key, value in expected_predictions(methods, ratings, {}, scale).items()
    }
    assert_same(predicted(project, project.predict(methods, round=True, segment="all")), expected, 0)


def test_an_import_of_our_own_predictions_scores_the_same_in_every_segment(project, tmp_path):
    own = predicted(project, project.predict("cf", split="kfold:2", segment="all"))
    assert None in own.values()
    outside((key[1:], value) for key, value in own.items()).to_csv(tmp_path / "theirs.csv", index=False)
    results = project.predict("cf", split="kfold:2", imports={"theirs": tmp_path / "theirs.csv"})
    ours, theirs = (rows(results[results.method == name].drop(columns="method")) for name in ("cf", "theirs"))
    assert theirs == [approx(row) for row in ours]


def test_an_import_is_clamped_and_its_missing_pairs_lower_coverage(project, hidden):
    imports = {"theirs": outside(zip(hidden, [9, -1, 2.5], strict=False))}
    results = project.predict("theirs", imports=imports, segment="all", **HOLDOUT)
    expected = dict.fromkeys(hidden) | dict(zip(hidden, [5, 1, 2.5], strict=False))
    assert predicted(project, results) == {("theirs", *pair): value for pair, value in expected.items()}
    assert results.coverage.item() == approx(3 / len(hidden))


def test_an_import_is_checked_against_the_split(project, hidden):
    known = min(RATINGS.keys() - set(hidden))
    faults = {
        f"1 pairs that this split does not hide, such as user {known[0]}, item {known[1]}": [(known, 3)],
        "does not hide, such as user nobody": [(hidden[0], 3), (("nobody", "i1"), 3)],
        "different predictions": [(hidden[0], 3), (hidden[0], 4)],
    }
    for message, values in faults.items():
        with pytest.raises(TrustrecError, match=message):
            project.predict("top_rating", imports={"theirs": outside(values)}, segment="all", **HOLDOUT)


def test_ids_that_an_export_guarded_with_an_apostrophe_are_recognised():
    project = loaded({("@ann", "=1"): 1, ("@ann", "x"): 4, ("'@bob", "=1"): 2, ("'@bob", "x"): 5})
    test = {("'@ann", "'=1"): 3, ("'@bob", "'=1"): 3}
    results = project.predict("user_mean", test=rating_frame(test), imports={"theirs": outside(test.items())})
    assert predicted(project, results) == {
        ("user_mean", "@ann", "=1"): 4,
        ("user_mean", "'@bob", "=1"): 5,
        ("theirs", "@ann", "=1"): 3,
        ("theirs", "'@bob", "=1"): 3,
    }


def test_a_sweep_stores_one_run_per_horizon(project):
    results = project.predict("split_cf@signed", horizon="1,2,4", segment="all")
    stored = query(project, "select run_id, horizon from runs where run_id >= $first", first=int(results.run_id[0]))
    assert [horizon for _, horizon in sorted(stored)] == [1, 2, 4]
    for run, horizon in stored:
        expected = expected_predictions(["split_cf@signed"], RATINGS, EDGES, horizon=horizon)
        assert_same(predicted(project, results[results.run_id == run]), expected)


def test_without_predictions_the_results_are_the_same(project):
    kept, bare = (project.predict("item_mean", segment="all", predictions=keep) for keep in (True, False))
    assert predicted(project, bare) == {}
    assert rows(bare.drop(columns="run_id")) == [approx(row) for row in rows(kept.drop(columns="run_id"))]


@pytest.mark.parametrize(
    ("edges", "count", "remark"),
    [({pair: abs(w) for pair, w in EDGES.items()}, 12, "No distrust is loaded"), (None, 4, "No edges are loaded")],
    ids=["trust only", "no edges"],
)
def test_the_default_line_up_fits_the_data(edges, count, remark, caplog):
    with caplog.at_level("INFO", "trustrec"):
        methods = list(loaded(RATINGS, edges).predict(segment="all").method)
    assert (methods[:4], len(methods)) == (["top_rating", "user_mean", "item_mean", "cf"], count)
    assert remark in caplog.text


@pytest.mark.parametrize(
    ("method", "settings", "searched", "added"),
    [
        ("split_cf@signed", {}, False, []),
        ("split_cf@signed", {"conflicts": "any", "decay": "linear"}, False, []),
        ("split_cf@signed", {"horizon": 2}, True, []),
        ("trust_mean@moletrust", {"mole_threshold": 0.9}, True, []),
        ("trust_mean@debugged", {"decay": "exponential"}, True, ["debugged", "trust"]),
    ],
    ids=["reused", "reused with another rule", "other horizon", "other threshold", "missing"],
)
def test_stored_networks_are_reused_added_to_or_left_alone(project, monkeypatch, method, settings, searched, added):
    stored = {"horizon": 3, "conflicts": "nearest", "decay": "none"}
    project.propagate(networks="signed,moletrust", **stored)
    earlier = "select * from propagated where network in ('signed', 'moletrust') order by all"
    before = query(project, earlier)
    searches, build = [], building._build
    monkeypatch.setattr(building, "_build", lambda *given: searches.append(1) or build(*given))

    found = predicted(project, project.predict(method, segment="all", **settings))

    assert_same(found, expected_predictions([method], RATINGS, EDGES, **stored | settings))
    assert bool(searches) == searched
    assert query(project, earlier) == before
    assert query(project, "select network, horizon, conflicts, decay from networks order by all") == [
        (name, *stored.values()) for name in sorted(["signed", "moletrust", *added])
    ]


def test_a_missing_network_is_built_with_the_defaults_and_announced(caplog):
    project = loaded(RATINGS, EDGES)
    with caplog.at_level("INFO", "trustrec"):
        project.predict("trust_cf@signed", segment="all")
    assert "Building and storing signed at horizon 2" in caplog.text
    found = query(project, "select source_id, target_id, hops, weight from propagated")
    assert {row[:2]: row[2:] for row in found} == reference.network(EDGES, "signed")


def test_earlier_runs_outlive_their_data_and_are_marked():
    project = loaded(RATINGS, EDGES)
    project.predict("item_mean,trust_cf@trust")

    def stored():
        return [query(project, f"select * from {name} order by all") for name in ("predictions", "results")]

    before = stored()
    others = {(f"new {user}", f"new {item}"): rating for (user, item), rating in RATINGS.items()}
    for data, state in [
        ({"ratings": rating_frame(others | random_ratings(5, users=5))}, "earlier"),
        ({"ratings": rating_frame(RATINGS)[::-1]}, "current"),
        ({"trust": edge_frame(random_edges(5))}, "earlier"),
    ]:
        project.load(**data)
        assert stored() == before
        assert list(project.runs().data) == [state]


def test_a_dropped_run_leaves_nothing_and_its_id_is_not_used_again(project):
    run = project.predict("top_rating", segment="all").run_id.item()
    project.drop_runs(run)
    for relation in ("runs", "predictions", "results"):
        assert query(project, f"select * from {relation} where run_id = $run", run=run) == []
    assert project.predict("top_rating", segment="all").run_id.item() == run + 1


def test_a_run_records_its_settings(project):
    settings = {"horizon": 1, "decay": "none", "threshold": 0.25, "centre": "overall", "min_ratings": 3, **HOLDOUT}
    run = project.predict("top_rating", segment="all", fallback="user_mean", **settings).run_id[0]
    (record,) = project.sql("select * from runs where run_id = $run", run=int(run)).to_dict("records")
    assert record | settings | {"methods": "top_rating+user_mean,user_mean", "fallback": "user_mean"} == record


def test_the_users_own_tables_neither_enter_a_run_nor_are_touched_by_it():
    project = loaded(RATINGS, EDGES)
    names = ["targets", "raters", "neighbours", "user_sums", "user_facts", "assigned_ratings", "fold_known"]
    for name in names:
        project.sql(f"create table {name} as select 42 as answer", write=True)
    found = predicted(project, project.predict("cf", **HOLDOUT))
    assert_same(found, expected_predictions(["cf"], RATINGS, EDGES, hidden={key[1:] for key in found}))
    assert [query(project, f"select * from {name}") for name in names] == [[(42,)]] * len(names)
