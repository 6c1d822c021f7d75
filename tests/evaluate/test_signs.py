"""Sign prediction: counts and metrics against the reference, and that no hidden edge reaches a method."""

import logging
import random
from datetime import datetime

import pandas as pd
import pytest
import reference
from click.testing import CliRunner
from databases import without_comments
from random_data import assert_same, edge_frame, keyed, loaded, query, random_edges, random_ratings, rows
from reference import signs as expected

from trustrec import Trustrec, TrustrecError
from trustrec.cli import app
from trustrec.db.engine import among
from trustrec.db.scope import stage
from trustrec.db.templates import Query
from trustrec.evaluate.signs import model
from trustrec.evaluate.signs.edges import step

EDGES = random_edges(0, users=25, edges=220, distrust=0.3)
CUT, SPLIT = datetime(2003, 2, 1), "time:2003-02-01"
LINE_UP = "reputation,signed,fitted"


def scores(project, results):
    text = "select method, source_id, target_id, score from sign_predictions where run_id = $run"
    return keyed(query(project, text, run=results.run_id[0]), 3)


def hidden_in(found):
    return {(source, target) for _, source, target in found}


def flipped(edges, pairs):
    return {pair: -weight if pair in pairs else weight for pair, weight in edges.items()}


@without_comments()
def with_edges(frame, **options):
    project = Trustrec(":memory:")
    project.load(trust=frame, **options)
    return project


def probabilities(project, pairs, **options):
    found = project.signs(pairs=pd.DataFrame(pairs, columns=["source", "target"]), **options)
    return keyed(rows(found[["source_id", "target_id", "probability"]]), 2)


def planted(seed, users=300, edges=6000):
    """The chance of trust is known: trolls get little, and grumps give little."""
    draw = random.Random(seed)
    pairs = {(draw.randrange(users), draw.randrange(users)) for _ in range(edges)}
    chances = {
        (f"u{a}", f"u{b}"): 0.1 if b % 10 == 0 else 0.5 if a % 7 == 0 else 0.95 for a, b in sorted(pairs) if a != b
    }
    return chances, {pair: 1 if draw.random() < chance else -1 for pair, chance in chances.items()}


@pytest.fixture(scope="module")
def run():
    project = loaded(edges=EDGES)
    results = project.signs("all", split="holdout:0.3")
    return project, results, scores(project, results)


def test_counts_agree_with_the_reference_for_stated_and_other_pairs(monkeypatch):
    monkeypatch.setattr(model, "MOST_PEERS", 2)
    project = loaded(edges=EDGES)
    every_pair = "select a.user_key as source_key, b.user_key as target_key from _store.user_keys a, _store.user_keys b"
    with project._database.open() as engine, stage(engine) as scope:
        ids = {row["user_key"]: row["user_id"] for row in engine.records("_store.user_keys")}
        edges = scope.table(step("drawn", edges="_store.edges", seed="sample", mutual=False))
        pairs = scope.table(Query("pairs", f"{every_pair} where source_key <> target_key and source_key % 3 = 0"))
        order = {(ids[row["source_key"]], ids[row["target_key"]]): row["draw"] for row in engine.records(edges)}
        found = engine.records(model.count_around(scope, edges, pairs, reverse=True))
        assert 20 < engine.count(among(pairs, edges, "source_key", "target_key")) < len(found) == engine.count(pairs)
    for row in found:
        pair = ids[row.pop("source_key")], ids[row.pop("target_key")]
        assert row == pytest.approx(expected.counts(EDGES, *pair, order, 2), abs=1e-9), pair
    assert [name for name in found[0] if not any(row[name] for row in found)] == []


def test_baselines_networks_and_metrics_agree_with_the_reference(run):
    _, results, found = run
    hidden = hidden_in(found)
    known = {pair: weight for pair, weight in EDGES.items() if pair not in hidden}
    assert 0.2 < len(hidden) / len(EDGES) < 0.4
    wanted = {("reputation", *pair): expected.reputation(known, pair[1]) for pair in hidden}
    wanted |= {("always_trust", *pair): 1 for pair in hidden}
    for name in ("trust", "debugged", "signed", "moletrust", "tidaltrust"):
        network = reference.network(known, name)
        wanted |= {(name, *pair): network.get(pair, (0, None))[1] for pair in hidden}
    assert_same({key: found[key] for key in wanted}, wanted)
    for row in results.to_dict("records"):
        metrics = expected.metrics([(expected.sign(EDGES[pair]), found[row["method"], *pair]) for pair in hidden])
        assert {name: row[name] for name in metrics} == pytest.approx(metrics), row["method"]


def test_neither_hidden_signs_nor_the_order_of_rows_change_a_score(run):
    *_, found = run
    edges = dict(reversed(flipped(EDGES, hidden_in(found)).items()))
    project = loaded(edges={("u9", "u3"): 1, ("zed", "u1"): -1})  # so that the keys differ too
    project.load(trust=edge_frame(edges))
    assert_same(scores(project, project.signs("all", split="holdout:0.3")), found, 1e-5)


def test_known_signs_do_change_scores_and_seeds_change_the_split(run):
    *_, found = run
    project = loaded(edges=flipped(EDGES, EDGES.keys() - hidden_in(found)))
    other = scores(project, project.signs("fitted", split="holdout:0.3"))
    assert max(abs(score - found[key]) for key, score in other.items()) > 0.3
    assert hidden_in(scores(project, project.signs("reputation", split="holdout:0.3", seed=1))) != hidden_in(found)


def test_folds_hide_each_edge_once(run):
    project, *_ = run
    found = scores(project, results := project.signs("reputation", split="kfold:3"))
    text = "select source_id, target_id, fold from sign_predictions where run_id = $run"
    folds = keyed(query(project, text, run=results.run_id[0]), 2)
    assert folds.keys() == EDGES.keys() and set(folds.values()) == {0, 1, 2}
    known = {fold: {pair: EDGES[pair] for pair in EDGES if folds[pair] != fold} for fold in range(3)}
    assert_same(found, {("reputation", *pair): expected.reputation(known[folds[pair]], pair[1]) for pair in EDGES})


def test_a_repeated_edge_is_hidden_whole(run):
    *_, found = run
    project = with_edges(pd.concat([edge_frame(flipped(EDGES, hidden_in(found))), edge_frame(EDGES)]))
    again = scores(project, project.signs(LINE_UP, split="holdout:0.3"))
    assert_same(again, {key: found[key] for key in again}, 1e-5)


@pytest.mark.parametrize("is_written_twice", [False, True])
def test_both_directions_of_a_mutual_edge_are_hidden(is_written_twice):
    once = {pair: weight for pair, weight in EDGES.items() if pair[0] < pair[1]}

    def scored(edges):
        twice = edges | {pair[::-1]: weight for pair, weight in edges.items()}
        project = with_edges(edge_frame(twice)) if is_written_twice else with_edges(edge_frame(edges), mutual=True)
        return scores(project, project.signs(LINE_UP, split="holdout:0.3"))

    found = scored(once)
    hidden = hidden_in(found)
    assert all(pair[::-1] in hidden for pair in hidden if once.get(pair, 0) > 0)
    again = scored(flipped(once, hidden))
    shared = found.keys() & again.keys()  # a distrust edge is not mirrored
    assert len(shared) > 60
    assert_same({key: again[key] for key in shared}, {key: found[key] for key in shared}, 1e-5)


def test_a_test_file_takes_the_mirror_images_of_its_edges_out_of_training():
    once = {pair: abs(weight) if n % 4 else -1 for n, (pair, weight) in enumerate(EDGES.items()) if pair[0] < pair[1]}
    test = dict(list(once.items())[:30])

    def scored(edges):
        project = with_edges(edge_frame(edges), mutual=True)
        return scores(project, project.signs(LINE_UP, test=edge_frame(test)))

    assert_same(scored(once), scored({pair: once[pair] for pair in once if pair not in test}), 1e-5)


def test_a_few_missing_rows_do_not_make_friendships_one_way():
    once = {pair: weight for pair, weight in EDGES.items() if pair[0] < pair[1]}
    twice = once | {pair[::-1]: weight for pair, weight in once.items()}
    del twice[next(pair for pair in once if once[pair] > 0)]
    project = with_edges(edge_frame(twice))
    hidden = hidden_in(scores(project, project.signs("reputation", split="holdout:0.3")))
    assert hidden and all(pair[::-1] in hidden for pair in hidden if pair[::-1] in twice)


def test_a_test_file_that_writes_distrust_as_zero_is_refused():
    labels = {pair: int(weight > 0) for pair, weight in list(EDGES.items())[:40]}
    with pytest.raises(TrustrecError, match=f"{list(labels.values()).count(0)} rows of weight 0.*distrust as -1"):
        loaded(edges=EDGES).signs("reputation", test=edge_frame(labels))


def test_a_time_split_knows_only_the_past(caplog):
    caplog.set_level(logging.INFO)
    early, late = dict(list(EDGES.items())[:100]), dict(list(EDGES.items())[100:])
    restated = dict(list(early.items())[:20])

    def scored(future):
        project = with_edges(
            pd.concat([edge_frame(early).assign(time=datetime(2003, 1, 1)), edge_frame(future).assign(time=CUT)])
        )
        return scores(project, project.signs(LINE_UP, split=SPLIT))

    found = scored(late | restated)
    assert hidden_in(found) == late.keys() and "an edge before the cut too: 20 edges" in caplog.text
    assert_same(scored({pair: -5 * weight for pair, weight in (late | restated).items()}), found, 1e-5)


def test_a_test_file_is_left_out_of_training_and_scores_as_its_pairs_do(run):
    *_, found = run
    test = {pair: EDGES[pair] for pair in hidden_in(found)}
    project = loaded(edges=EDGES)
    again = scores(project, project.signs(LINE_UP, test=edge_frame(flipped(test, test) | {("new", "u1"): 1})))
    assert again["fitted", "new", "u1"] is not None
    again = {key: score for key, score in again.items() if key[1] != "new"}
    assert_same(again, {key: found[key] for key in again}, 1e-5)
    trained = loaded(edges={pair: weight for pair, weight in EDGES.items() if pair not in test})
    assert_same(probabilities(trained, test.keys()), {pair: (1 + found["fitted", *pair]) / 2 for pair in test}, 1e-5)


def test_the_reverse_edge_can_be_left_out():
    draw = random.Random(0)
    pairs = {tuple(sorted(draw.sample(range(150), 2))) for _ in range(600)}
    signs = {pair: draw.choice((1, -1)) for pair in sorted(pairs)}
    edges = {(f"u{a}", f"u{b}"): sign for pair, sign in signs.items() for a, b in (pair, pair[::-1])}
    project = with_edges(edge_frame(edges), directed=True)
    assert project.signs("fitted").auc[0] > 0.85
    assert project.signs("fitted", reverse=False).auc[0] < 0.62


def test_probabilities_are_calibrated_for_strangers_too(caplog):
    caplog.set_level(logging.INFO)
    chances, edges = planted(0)
    project, asked = loaded(edges=edges), planted(1, edges=1000)[0]
    strangers = [("new", "u10"), ("new", "u11"), ("new", "newer"), ("u1", "u1")]
    found = probabilities(project, [*asked, *strangers])
    assert list(found) == [*asked, *strangers] and "a user who has no edge" in caplog.text
    for chance in set(chances.values()):
        alike = [found[pair] for pair in asked if asked[pair] == chance]
        assert sum(alike) / len(alike) == pytest.approx(chance, abs=0.08)
    assert found["new", "u10"] < 0.5 < found["new", "u11"] and 0.5 < found["new", "newer"] < 0.99
    assert found["u1", "u1"] is None and project.runs().empty


def test_a_network_of_ones_own_is_scored(run, tmp_path):
    (tmp_path / "networks").mkdir()
    (tmp_path / "networks" / "back.sql").write_text(
        "select target as source, source as target, weight, 1 as hops from edges where target in (from sources)"
    )
    project = loaded(edges=EDGES, templates=tmp_path)
    found = scores(project, project.signs("back", split="holdout:0.3"))
    hidden = hidden_in(found)
    assert_same(found, {("back", *pair): None if pair[::-1] in hidden else EDGES.get(pair[::-1]) for pair in hidden})
    assert project.signs("back", reverse=False).coverage[0] == 0


def test_runs_of_signs_live_beside_the_others(tmp_path):
    project = loaded(random_ratings(0), EDGES)
    project.predict("item_mean,user_mean")
    project.signs("reputation,always_trust")
    assert rows(project.runs()[["run_id", "task"]]) == [(1, "ratings"), (2, "signs")]
    assert project.compare("item_mean", "user_mean").run_a[0] == 1
    assert "item_mean" in project.report(tmp_path / "report.html").read_text()
    project.drop_runs(2)
    assert query(project, "select run_id from sign_results union select run_id from sign_predictions") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"split": "loo"}, "cannot be scored on the split loo"),
        ({"split": SPLIT}, "needs edges with times"),
        ({"split": "holdout:0.00001"}, "hides 0 edges"),
        ({"methods": "fited"}, "Did you mean 'fitted'"),
        ({"test": edge_frame({("x", "y"): 1})}, "has a user of the loaded data"),
        ({"test": edge_frame({pair: w for pair, w in EDGES.items() if w < 0}), "methods": "fitted"}, "to learn from"),
        ({"pairs": edge_frame(EDGES), "split": "kfold:2"}, "does not apply"),
        ({"pairs": pd.DataFrame({"user_id": ["u1"], "item_id": ["u2"]})}, "holds ratings"),
        ({"output": "out.csv"}, "does not apply"),
    ],
)
def test_refusals_store_nothing(run, arguments, message):
    project, *_ = run
    before = len(project.runs())
    with pytest.raises(TrustrecError, match=message):
        project.signs(**arguments)
    assert len(project.runs()) == before


def test_signs_need_distrust():
    with pytest.raises(TrustrecError, match="no distrust is loaded"):
        loaded(edges=dict.fromkeys(EDGES, 1)).signs()


def test_the_command(tmp_path):
    def output(*arguments):
        return CliRunner().invoke(app, [*arguments, "--db", db], catch_exceptions=False).stdout

    loaded(edges=EDGES, db=(db := str(tmp_path / "signs.duckdb"))).close()
    printed = output("signs", "--no-reverse", "--methods", "reputation")
    assert printed.split()[:5] == ["method", "auc", "macro_f1", "accuracy", "coverage"]
    assert '""reverse"": false' in output("sql", "select settings from runs", "--format", "csv")
    (tmp_path / "pairs.txt").write_text("u1 u2\nu2 u1\n")
    output("signs", "--pairs", str(tmp_path / "pairs.txt"), "--output", str(tmp_path / "out.csv"))
    assert list(pd.read_csv(tmp_path / "out.csv").target_id) == ["u2", "u1"]


@pytest.mark.slow
def test_the_figures_on_bitcoin_otc(real_data):
    project = Trustrec(":memory:")
    project.load(trust=real_data("bitcoin-otc", "soc-sign-bitcoinotc.csv.gz"))
    found = project.signs("fitted")
    assert found.auc[0] > 0.96 and found.macro_f1[0] > 0.87


def test_a_test_file_without_signs_is_refused():
    project = loaded(edges={("a", "b"): 1, ("b", "c"): -1, ("a", "c"): 1})
    with pytest.raises(TrustrecError, match="has no signs to score"):
        project.signs(test=pd.DataFrame({"source": ["c"], "target": ["a"]}))
