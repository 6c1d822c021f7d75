"""`people`: its exclusions, reasons, rules and runs against the reference, and its stored fit."""

import logging
import random
from collections import defaultdict
from statistics import mean

import pandas as pd
import pytest
from click.testing import CliRunner
from loading import refusal
from random_data import edge_frame, keyed, loaded, query, random_edges, random_ratings, rating_frame, rows
from reference.people import Graph, recall_and_ndcg

from trustrec import Trustrec, UnknownUserError
from trustrec.cli import app

RULES = ("most_followed", "friends_in_common", "followers_first")
# Six users block the troll, who follows everybody, and has a follower whom others follow.
TROLL = {("troll", f"u{n}"): 1 for n in range(30)} | {(f"u{n}", "troll"): -1 for n in range(6)} | {("u9", "troll"): 1}
SMALL = random_edges(0, edges=150) | TROLL


def communities(seed=0, users=300, returned=0.5):
    """Users follow within groups of 30, return some follows, and block a few."""
    draw, edges = random.Random(seed), {}
    for a in range(users):
        for b in {a // 30 * 30 + int(30 * draw.random() ** 2) for _ in range(9)} - {a}:
            edges[f"u{a}", f"u{b}"] = -1 if returned < 1 and draw.random() < 0.05 else 1
            if draw.random() < returned:
                edges.setdefault((f"u{b}", f"u{a}"), 1)
    return edges


LARGE = communities() | TROLL | {(f"u{n}", "troll"): -1 for n in range(100, 140)}
LARGE |= {("newcomer", "u299"): 1, ("p", "x"): 1, ("q", "x"): 1, ("q", "y"): 1}


@pytest.fixture(scope="module")
def fitted():
    project = loaded(edges=LARGE)
    assert project.fit().method.tolist() == ["people"]
    return project, project.people(all=True)


@pytest.fixture
def notes(caplog):
    caplog.set_level(logging.INFO, "trustrec")
    return caplog


def lists_of(found):
    lists = defaultdict(list)
    for *key, target in found:
        lists[tuple(key)].append(target)
    return lists


def measured(project, results):
    text = "select method, user_id, target_id from people_lists where run_id = $run order by rank"
    return lists_of(query(project, text, run=results.run_id[0]))


def assert_allowed_and_explained(found, edges):
    graph = Graph(edges, ["troll"])
    for user, target, reason in rows(found[["user_id", "target_id", "reason"]]):
        assert graph.may_suggest(user, target) and reason in graph.true_reasons(user, target)


def test_fitted_lists_keep_the_exclusions_and_give_true_reasons(fitted):
    project, found = fitted
    assert query(project, "select user_id from users where widely_distrusted") == [("troll",)]
    assert list(found.columns) == ["user_id", "rank", "target_id", "score", "reason"] and len(found) == 306 * 10
    assert_allowed_and_explained(found, LARGE)
    assert rows(project.people("u7")) == rows(found[found.user_id == "u7"])
    longest = project.people(["u299", "u3", "troll", "p"], 1000)
    assert_allowed_and_explained(longest, LARGE)
    reasons = keyed(rows(longest[["user_id", "target_id", "reason"]]), 2)
    assert reasons["u299", "newcomer"] == "follows you" and "the same people" in reasons["p", "y"]


def test_a_small_graph_gets_followers_first_with_the_same_exclusions(notes):
    project, graph = loaded(edges=SMALL), Graph(SMALL, ["troll"])
    found = project.people(all=True, n=100)
    assert "lists of followers_first" in notes.text
    assert_allowed_and_explained(found, SMALL)
    users = {name for pair in SMALL for name in pair} - {"troll"}  # who follows everybody already
    assert lists_of(rows(found[["user_id", "target_id"]])) == {
        (user,): graph.by_rule("followers_first", user, 100) for user in users
    }


def test_rules_and_metrics_agree_with_the_reference_and_the_run_can_be_dropped():
    hidden = dict(list(SMALL.items())[:120:3]) | {("stranger", "u1"): 1}
    project, known = loaded(edges=SMALL), {pair: weight for pair, weight in SMALL.items() if pair not in hidden}
    results = project.people(test=edge_frame(hidden), n=4, methods=RULES)
    lists, graph, wanted = measured(project, results), Graph(known, ["troll"]), Graph(hidden).follows
    assert lists == {(rule, user): graph.by_rule(rule, user, 4) for rule in RULES for user in wanted}
    for row in results.itertuples():
        scores = [recall_and_ndcg(lists[row.method, user], wanted[user], 4) for user in wanted]
        assert [row.recall, row.ndcg, row.users] == pytest.approx([*map(mean, zip(*scores, strict=True)), len(wanted)])
    project.drop_runs(1)
    assert query(project, "from people_lists") == query(project, "from list_results") == []


def test_no_hidden_edge_reaches_the_fit_and_its_run_is_compared_and_reported(tmp_path):
    hidden = {pair: weight for pair, weight in list(LARGE.items())[::6] if "troll" not in pair and weight > 0}
    project = loaded(edges=LARGE)
    results = project.people(test=edge_frame(hidden), n=5)
    lists = measured(project, results)
    unaware = loaded(edges={pair: weight for pair, weight in LARGE.items() if pair not in hidden})
    served = unaware.people(sorted({user for user, _ in hidden} - {"newcomer", "p"}), 5)
    for (user,), targets in lists_of(rows(served[["user_id", "target_id"]])).items():
        assert lists["people", user] == targets
    recall = dict(zip(results.method, results.recall, strict=True))
    (compared,) = project.compare("people", "friends_in_common").to_dict("records")
    assert compared["difference"] == pytest.approx(recall["people"] - recall["friends_in_common"])
    assert compared["verdict"] == "A is better"
    page = project.report(tmp_path / "report.html").read_text()
    assert "<h2>People</h2>" in page and f"{recall['people']:.4f}" in page and "Clearly below followers_first" in page
    project.people(test=edge_frame(hidden), n=3, methods="most_followed")
    assert "length of lists" in refusal(project.compare, "1:people", "2:most_followed")


def test_mutual_edges_are_hidden_both_ways_from_the_run_and_from_the_fit():
    project = loaded(edges=communities(returned=1))
    results = project.people(split="holdout:0.3", methods="friends_in_common,followers_first", sample_users=50)
    assert results.recall[0] == results.recall[1] and results.users.tolist() == [50, 50]
    project.fit()
    weights = "select facts::json->'weights'->>'$.follows_back_root[0]' from _store.fits"
    assert float(query(project, weights)[0][0]) == pytest.approx(0, abs=1e-6)


def test_a_time_split_knows_only_earlier_edges():
    edges = [("a", "b", "2001"), ("b", "c", "2001"), ("d", "e", "2001"), ("a", "c", "2003"), ("d", "a", "2003")]
    project = Trustrec(":memory:")
    project.load(trust=pd.DataFrame([(*e[:2], f"{e[2]}-01-01") for e in edges], columns=["source", "target", "time"]))
    lists = measured(project, project.people(split="time:2002-01-01", methods="followers_first"))
    assert lists == {("followers_first", "a"): ["c", "e"], ("followers_first", "d"): ["b", "c"]}


def test_a_stored_fit_heeds_new_blocks_outlives_new_ratings_and_forgets(fitted, notes):
    project, before = fitted
    first, second = before[before.user_id == "u7"].target_id[:2]
    project.load(trust=edge_frame({("u7", first): -1, (second, "u7"): -1}), append=True)
    project.load(events=rating_frame(random_ratings(0))[["user_id", "item_id"]])
    assert {first, second}.isdisjoint(project.people("u7", 50).target_id)

    ((key,),) = query(project, "select user_key from _store.user_keys where user_id = 'u30'")
    stored = (
        "select table_name, column_name from duckdb_columns() where schema_name = '_fits' and column_name like '%key%'"
    )

    def mentions():
        return sum(len(project.sql(f"from _fits.{t} where {c} = {key}")) for t, c in query(project, stored))

    assert mentions()
    project.forget("u30")
    assert not mentions() and "u30" not in project.people("u31", 300).target_id.tolist()
    assert "Fitting" not in notes.text and "not used" not in notes.text
    project.load(trust=edge_frame({("x", "y"): 1, ("y", "z"): 1}), allow_unrelated=True)
    assert project.people("x").target_id.tolist() == ["z"] and "is not used" in notes.text


def test_without_a_stored_fit_one_is_made_once(notes):
    project = loaded(edges=SMALL)
    project.people("u1"), project.people("u2")
    assert notes.text.count("Fitting people for now") == 1 and "fit(methods='people')" in notes.text.replace('"', "'")


def test_the_command_writes_lists_over_earlier_ones_and_measures(tmp_path):
    loaded(edges=SMALL, db=(db := tmp_path / "data.duckdb")).close()

    def run(*arguments):
        return CliRunner().invoke(app, ["people", *arguments, "--db", str(db)], catch_exceptions=False).stdout

    for n in (3, 2):
        run("--all", "-n", str(n), "--output", str(tmp_path / "people.csv"))
        assert pd.read_csv(tmp_path / "people.csv")["rank"].max() == n
    assert run("u1", "--format", "csv").startswith("user_id,rank,target_id,score,reason")
    assert "friends_in_common" in run("--split", "kfold:2", "--methods", "friends_in_common")


def test_bad_calls_are_refused():
    project = loaded(edges=SMALL)
    for options, words in (
        ({}, "Name a user"),
        ({"user": "u1", "n": 0}, "n"),
        ({"user": "u1", "methods": "people"}, "nothing is measured"),
        ({"user": "u1", "split": "holdout"}, "Leave out the user"),
        ({"split": "holdout", "output": "x.csv"}, "does not apply"),
        ({"split": "loo"}, "cannot be scored"),
        ({"split": "holdout:0.00001"}, "hides 0 trust edges"),
        ({"split": "holdout", "methods": "peple"}, "Did you mean 'people'"),
    ):
        assert words in refusal(project.people, **options)
    with pytest.raises(UnknownUserError):
        project.people("nobody")
    assert "No ratings" in refusal(project.recommend, "u1") and "No ratings" in refusal(project.fit, "learned")
    assert "needs edges" in refusal(loaded(random_ratings(0)).people, "u1")


def test_a_plain_fit_renews_a_stored_fit_of_people():
    project = loaded({("u1", "x"): 5, ("u2", "x"): 1}, SMALL | {("u1", "u2"): 1})
    assert list(project.fit().method) == ["learned@direct"]
    project.fit("people")
    project.load(trust=edge_frame({("u2", "u1"): 1}), append=True)
    assert dict(rows(project.fit()[["method", "current_data"]])) == {"people": True, "learned@direct": True}
