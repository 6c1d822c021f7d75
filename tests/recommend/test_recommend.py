"""`recommend` and `predict --pairs`, against the plain-Python reference and the evaluation."""

import hashlib
import logging
import random

import pandas as pd
import pytest
import reference
from click.testing import CliRunner
from random_data import (
    SCALE,
    assert_same,
    edge_frame,
    keyed,
    loaded,
    predicted,
    query,
    random_edges,
    random_ratings,
    rating_frame,
    rows,
)
from reference import rankers
from tastes import scores_of

from trustrec import Trustrec, TrustrecError
from trustrec.cli import app
from trustrec.methods import listing
from trustrec.methods.registry import Registry

RATINGS, EDGES = random_ratings(1, items=25), random_edges(1, edges=140)
USERS = sorted({user for user, _ in RATINGS} | {user for edge in EDGES for user in edge})
ITEMS = sorted({item for _, item in RATINGS})
ALL = 10**6


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES, threads=1) as project:
        project.propagate(networks="trust,signed,moletrust")
        yield project


def items_of(lists):
    return {user: list(own.item_id) for user, own in lists.groupby("user_id")}


def assert_lists(lists, scores, n):
    """Each list holds the n highest of {user: {item: score}}, in order, and equal scores by item id."""
    found = {user: rows(own[["rank", "item_id", "score"]]) for user, own in lists.groupby("user_id")}
    assert found.keys() == {user for user, own in scores.items() if own}
    for user, own in found.items():
        ranks, items, values = zip(*own, strict=True)
        assert values == pytest.approx(sorted(scores[user].values(), reverse=True)[:n], abs=1e-6)
        assert values == pytest.approx([scores[user][item] for item in items], abs=1e-6)
        assert ranks == tuple(range(1, len(own) + 1))
        assert own == sorted(own, key=lambda row: (-row[2], row[1]))
        tied = [item for item, score in scores[user].items() if abs(score - scores[user][items[-1]]) < 1e-13]
        assert all(item in items or item > items[-1] for item in tied)


def ranker_scores(method, ratings=RATINGS, edges=EDGES, users=USERS, **settings):
    base, _, name = method.partition("@")
    network = reference.network(edges, name, **settings) if name else None

    def score(user):
        if base == "popular":
            return rankers.popular(user, ratings, network)
        return rankers.mixed(user, ratings, SCALE, edges if name else None, network)

    return {user: rankers.unrated(user, score(user), ratings) for user in users}


def predictor_scores(method):
    base, _, name = method.partition("@")
    network = reference.network(EDGES, name) if name else None
    return {
        user: rankers.unrated(
            user, {i: reference.predict(base, user, i, RATINGS, network, SCALE) for i in ITEMS}, RATINGS
        )
        for user in USERS
    }


@pytest.mark.parametrize("base", ["popular", "mixed"])
@pytest.mark.parametrize("network", ["", "@direct", "@signed", "@moletrust"])
def test_rankers_match_the_reference(project, base, network):
    assert_lists(project.recommend(all=True, n=3, method=base + network), ranker_scores(base + network), 3)


def test_only_the_nearest_co_raters_count():
    ratings = random_ratings(2, users=360, items=9, counts=(2, 3, 4))
    with loaded(ratings) as project:
        lists = project.recommend("u7", n=ALL).assign(user_id="u7")
    expected = ranker_scores("mixed", ratings, users=["u7"])
    assert_lists(lists, expected, ALL)
    assert rankers.unrated("u7", rankers.mixed("u7", ratings, SCALE, co_raters=ALL), ratings) != expected["u7"]


def test_blockbusters_and_bots_are_bounded_and_the_blocked_still_count_for_nothing(monkeypatch):
    for module in ("voting", "rankers.mixed"):
        monkeypatch.setattr(f"trustrec.methods.{module}.MOST_RATINGS", 9)
    monkeypatch.setattr("trustrec.methods.rankers.mixed.BLOCKBUSTER_SAMPLE", 3)
    ratings, edges = random_ratings(4, items=16), random_edges(4, edges=200, distrust=0.6)
    with loaded(ratings, edges, threads=1) as project:
        lists = project.recommend(all=True, n=ALL)

    def expected(**bounds):
        return {
            u: rankers.unrated(u, rankers.mixed(u, ratings, SCALE, edges, **bounds), ratings)
            for u in set(lists.user_id)
        }

    assert_lists(lists, expected(most=9, sample=3), ALL)
    assert expected(most=9, sample=3) != expected(most=9) != expected()


@pytest.mark.parametrize("seed", range(4))
def test_short_lists_are_exact_where_users_trust_or_block_a_bot(monkeypatch, seed):
    for module in ("voting", "rankers.mixed"):
        monkeypatch.setattr(f"trustrec.methods.{module}.MOST_RATINGS", 20)
    draw = random.Random(seed)
    users, items = [f"u{user}" for user in range(60)], [f"i{item}" for item in range(40)]
    chosen = {user: draw.choices(items, [1 / place for place in range(1, 41)], k=2) for user in users}
    chosen |= {"bot": items, "other bot": items[5:]}
    ratings = {(user, item): draw.choice([1, 2, 4, 5, 5]) for user in chosen for item in chosen[user]}
    edges = {(user, bot): draw.choice([1, -1]) for user in users for bot in ("bot", "other bot") if draw.random() < 0.6}
    expected = {
        user: rankers.unrated(user, rankers.mixed(user, ratings, SCALE, edges, most=20, sample=100), ratings)
        for user in chosen
    }
    with loaded(ratings, edges, threads=1) as project:
        for n in (1, 3):
            assert_lists(project.recommend(all=True, n=n), expected, n)
        for user in users[:4]:  # one user's list takes another route
            assert_lists(project.recommend([user], n=3), {user: expected[user]}, 3)


def test_a_slow_pace_of_lists_is_announced_once(project, monkeypatch, caplog):
    monkeypatch.setattr("trustrec.methods.listing.BATCH_ROWS", 1)
    monkeypatch.setattr("trustrec.methods.listing.SECONDS_TO_JUDGE_PACE", 0)
    monkeypatch.setattr("trustrec.core.console.LONG_SECONDS", 0)
    with caplog.at_level("INFO", "trustrec"):
        users = project.recommend(all=True, n=1, method="popular").user_id.nunique()
    assert caplog.text.count(f"minutes: it makes lists for {users} users") == 1


def every_predictor():
    registry, networks = Registry(), ["signed", "direct", "signed", "debugged", "signed", "moletrust", "trust"]
    for place, name in enumerate(reference.PREDICTORS):
        yield f"{name}@{networks[place % len(networks)]}" if registry.family(name).takes_network == "always" else name


@pytest.mark.parametrize("method", list(every_predictor()))
def test_predictors_match_the_reference(project, method):
    assert_lists(project.recommend(all=True, n=4, method=method), predictor_scores(method), 4)


def test_lists_and_pairs_agree_with_the_evaluation():
    methods = ["item_mean", "cf", "ensemble_cf@trust", "gap_mean@signed", "biases", "blend@signed"]
    hidden = dict(random.Random(0).sample(sorted(RATINGS.items()), 40))
    known = {pair: rating for pair, rating in RATINGS.items() if pair not in hidden}
    test = rating_frame(hidden)
    with loaded(known, EDGES, threads=1) as project:
        given = project.predict(methods, pairs=test)
        lists = {m: project.recommend(all=True, n=ALL, method=m, candidates=test) for m in methods}
        evaluated = predicted(project, project.predict(methods, test=test, segment="all"))
        users, items = (set(project.sql(f"from {kind}s")[f"{kind}_id"]) for kind in ("user", "item"))
    assert_same(keyed(rows(given[["method", "user_id", "item_id", "prediction"]]), 3), evaluated)
    listed = {(method, *pair): score for method in methods for pair, score in scores_of(lists[method]).items()}
    assert_same(listed, {k: v for k, v in evaluated.items() if v is not None and k[1] in users and k[2] in items})


@pytest.mark.parametrize("few", [0, ALL])
def test_a_rated_pair_is_predicted_as_under_leave_one_out(project, monkeypatch, few):
    monkeypatch.setattr("trustrec.evidence.assembler.FEW_TARGETS", few)
    methods = "item_mean,cf,trust_cf@signed"
    given = project.predict(methods, pairs=rating_frame(RATINGS))
    evaluated = predicted(project, project.predict(methods, segment="all"))
    assert_same(keyed(rows(given[["method", "user_id", "item_id", "prediction"]]), 3), evaluated)
    assert set(rows(given[["user_id", "item_id", "rating"]])) == set(rows(rating_frame(RATINGS)))


def test_every_pair_gets_a_row_in_the_order_given():
    pairs = [("new", "b"), ("ann", "new"), ("new", "new"), ("ann", "b"), ("new", "b")]
    with loaded({("ann", "a"): 2, ("bo", "a"): 3, ("bo", "b"): 5}) as project:
        frame = pd.DataFrame(pairs, columns=["user", "item"])
        alone, filled = (project.predict("user_mean", pairs=frame, fallback=f) for f in (None, "item_mean"))
    assert rows(alone[["user_id", "item_id"]]) == pairs
    assert rows(alone[["prediction"]]) == [(None,), (2,), (None,), (2,), (None,)]
    assert rows(filled[filled.method == "user_mean+item_mean"][["prediction"]]) == [(5,), (2,), (None,), (2,), (5,)]


@pytest.mark.parametrize(
    ("header", "formula"),
    [
        ("-- raters: linked", "sum(trust * rating) / nullif(sum(trust), 0)"),
        ("-- raters: linked", "coalesce(sum(trust * rating) / nullif(sum(trust), 0), user_mean)"),
        ("-- raters: linked", "(coalesce(sum(trust * rating), 0) + item_mean) / (coalesce(sum(trust), 0) + 1)"),
        ("", "user_mean + item_mean - global_mean"),
        ("", "median(rating)"),
    ],
)
def test_own_predictors_list_what_they_predict(tmp_path, header, formula):
    (tmp_path / "mine.sql").write_text(f"{header}\n{formula}\n")
    method = "mine@trust" if header else "mine"
    pairs = pd.DataFrame([(u, i) for u in USERS for i in ITEMS if (u, i) not in RATINGS], columns=["user", "item"])
    with loaded(RATINGS, EDGES, templates=tmp_path, threads=1) as project:
        given = project.predict(method, pairs=pairs).dropna(subset="prediction")
        expected = reference.data.by_first(keyed(rows(given[["user_id", "item_id", "prediction"]]), 2))
        assert_lists(project.recommend(all=True, n=3, method=method), expected, 3)


def test_support_counts_the_raters_behind_a_score(project):
    trusted = rankers.trust_of("u3", reference.network(EDGES, "direct"))
    raters = reference.data.by_second(RATINGS)
    by_predictor = project.recommend("u3", ALL, method="trust_mean@direct")
    assert len(by_predictor)
    assert list(by_predictor.support) == [len(trusted.keys() & raters[item]) for item in by_predictor.item_id]
    by_default = project.recommend("u3", ALL)
    assert list(by_default.trusted_raters) == [len(trusted.keys() & raters[item]) for item in by_default.item_id]
    assert list(by_default.support) == [
        sum(EDGES.get(("u3", u), 0) >= 0 for u in raters[i]) for i in by_default.item_id
    ]


@pytest.mark.parametrize("seed", range(4))
def test_the_blocked_count_for_nothing(seed):
    """The list is the very same whether the blocked rate as they do, push every item, or rate nothing."""
    ratings, edges = random_ratings(seed, items=25), random_edges(seed, edges=160, distrust=0.4)
    blocks = reference.data.by_first({edge: weight for edge, weight in edges.items() if weight < 0})
    raters = {rater for rater, _ in ratings}
    user = random.Random(seed).choice([u for u, blocked in blocks.items() if u in raters and raters & blocked.keys()])
    silent = {pair: rating for pair, rating in ratings.items() if pair[0] not in blocks[user]}
    pushing = ratings | {(u, item): 5 for u in blocks[user] for item in [*ITEMS[::2], "planted"]}
    with loaded(silent, edges, threads=1) as project:
        expected = rows(project.recommend(user, ALL))
        for variant in (ratings, pushing):
            project.load(rating_frame(variant), scale=SCALE)
            assert rows(project.recommend(user, ALL)) == expected
            assert rows(project.recommend(user, 2)) == expected[:2]


@pytest.mark.parametrize("seed", range(3))
def test_the_directly_trusted_always_count(seed):
    """Each user alone rates one item 5 and another 1. Both move for all who trust that user, conflicts or not."""
    edges = random_edges(seed, edges=160, distrust=0.4)
    users = {user for edge in edges for user in edge}
    own = {(user, f"{kind} by {user}"): r for user in users for kind, r in (("loved", 5), ("hated", 1))}
    ratings, trusts = random_ratings(seed) | own, [edge for edge, weight in edges.items() if weight > 0]
    assert set(trusts) - reference.network(edges, "signed").keys()
    with loaded(ratings, edges, threads=1) as project:
        found = [scores_of(project.recommend(all=True, n=ALL, method=m)) for m in (None, "mixed@signed")]
        without = scores_of(project.recommend(all=True, n=ALL, threshold=1))
        shunned = set(project.sql("select user_id from users where widely_distrusted").user_id)
    for scores in found:
        for user, friend in trusts:
            loved, hated = (user, f"loved by {friend}"), (user, f"hated by {friend}")
            if friend in shunned:  # without the trust, its items are not even listed
                assert scores[loved] > 0 > scores[hated] and loved not in without
            else:
                assert scores[loved] > without[loved] > 0 > without[hated] > scores[hated]


def test_a_user_without_ratings_is_told_what_the_list_rests_on(caplog):
    ratings = {("bo", "niche"): 5, **{(f"u{n}", f"hit{n % 3}"): 5 for n in range(9)}}
    with loaded(ratings, {("ann", "bo"): 1}) as project, caplog.at_level(logging.INFO, "trustrec"):
        found = project.recommend("ann", 2)
        assert rows(found[["item_id", "basis"]]) == [("niche", "trusted raters"), ("hit0", "popularity")]
        assert "no ratings" in caplog.messages[-2]
        assert project.recommend("ann", method="trust_cf@direct").empty
        assert "no ratings" in caplog.messages[-1]


@pytest.mark.parametrize("method", ["mixed@direct", "item_mean", "trust_mean@signed", "biases"])
def test_filters_leave_the_rest_of_the_order(project, method):
    whole, draw = items_of(project.recommend(all=True, n=ALL, method=method)), random.Random(method)
    items, pairs = draw.sample(ITEMS, 15), draw.sample([(user, item) for user in USERS for item in ITEMS], 400)
    frame = pd.DataFrame(pairs, columns=["user_id", "item_id"])
    for filters, allows in [
        ({"candidates": items, "exclude": frame}, lambda user, item: item in items and (user, item) not in pairs),
        ({"candidates": frame, "exclude": items}, lambda user, item: item not in items and (user, item) in pairs),
    ]:
        expected = {user: kept[:2] for user, own in whole.items() if (kept := [i for i in own if allows(user, i)])}
        assert items_of(project.recommend(all=True, n=2, method=method, **filters)) == expected


@pytest.fixture(scope="module")
def three_items():
    with loaded({("u1", item): 4 for item in ("i3", "i5", "i7")}, {("new", "u1"): 1}, threads=1) as project:
        yield project


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ids.txt", "i3\ni5\nunheard of\ni3\n"),
        ("stock.csv", "title,item_id,author\nA,i3,X\nB,i5,Y\n"),
        ("seen.csv", "item,user\ni3,new\ni5,new\ni7,u1\n"),
        ("query.sql", "-- in stock\nselect item_id from items where item_id in ('i3', 'i5');"),
        ("shown.csv", "viewer_id,item_id\nnew,i3\nnew,i5\nu1,i7\n"),
        (None, "SELECT unnest(['i3', 'i5'])"),
        (None, "-- sold out\nselect unnest(['i3', 'i5'])"),
        (None, "from (values ('i3', 'new'), ('i5', 'new'), ('i7', 'u1')) as seen (item_id, user_id)"),
    ],
)
def test_filters_come_as_files_or_queries(three_items, tmp_path, name, text):
    given = tmp_path / name if name else text
    if name:
        given.write_text(text)
    assert list(three_items.recommend("new", candidates=given).item_id) == ["i3", "i5"]
    assert list(three_items.recommend("new", exclude=given).item_id) == ["i7"]


def test_a_filter_means_what_it_says_or_is_refused(tmp_path):
    files = [tmp_path / "3.csv", tmp_path / "5.csv"]
    for file in files:
        file.write_text(file.stem)
    per_user = pd.DataFrame({"kunde": range(10), "item_id": 3})
    with loaded({("1", item): 4 for item in "357"}, {("2", "1"): 1}, threads=1) as project:
        for given in (files, list(map(str, files)), "select 2.0::double as user, unnest([3.00, 5.00]) as item"):
            assert list(project.recommend("2", exclude=given).item_id) == ["7"]
        for given in ({"2": ["3"]}, [("2", "3")], per_user, "select range as kunde, 3 as item_id from range(10)"):
            with pytest.raises(TrustrecError, match="user_id"):
                project.recommend("2", exclude=given)


def test_an_empty_filter_excludes_nothing_and_offers_nothing(project, tmp_path):
    (tmp_path / "blank.csv").write_text("")
    (tmp_path / "header.csv").write_text("user_id,item_id\n")
    for empty in ([], tmp_path / "blank.csv", tmp_path / "header.csv"):
        assert rows(project.recommend("u3", exclude=empty)) == rows(project.recommend("u3"))
        assert project.recommend("u3", candidates=empty).empty


@pytest.mark.parametrize("method", ["mixed@direct", "popular@trust", "cf"])
def test_lists_do_not_depend_on_batches_threads_or_keys(project, monkeypatch, method):
    expected = rows(project.recommend(all=True, n=3, method=method))
    monkeypatch.setattr(listing, "BATCH_ROWS", 150)
    # Keys follow the order of loading, so these ids get other keys.
    with loaded({("u9", "i9"): 1, ("u8", "i7"): 2}, threads=4) as other:
        other.load(rating_frame(RATINGS), edge_frame(EDGES), scale=SCALE)
        assert rows(other.recommend(all=True, n=3, method=method)) == expected
        assert [("u3", *row) for row in rows(other.recommend("u3", 3, method=method))] == [
            row for row in expected if row[0] == "u3"
        ]


def test_settings_reach_a_network_that_is_not_stored(project):
    settings = {"horizon": 3, "decay": "exponential", "conflicts": "nearest"}
    lists = project.recommend(all=True, n=3, method="popular@signed", **settings)
    assert_lists(lists, ranker_scores("popular@signed", **settings), 3)
    assert query(project, "select distinct horizon from networks") == [(2,)]


def test_an_open_database_never_serves_earlier_data(tmp_path):
    def lists(project):
        return [rows(project.recommend("u3", method=m)) for m in (None, "trust_cf@trust", "item_mean", "biases")]

    changes = [{"ratings": rating_frame(random_ratings(2))}, {"trust": edge_frame(random_edges(2))}]
    with loaded(RATINGS, EDGES, db=tmp_path / "db") as project, Trustrec(tmp_path / "db") as other:
        for writer, change in zip((other, project), changes, strict=True):
            before = lists(project)
            writer.load(**change)
            other.propagate()
            assert lists(project) == lists(other) != before
            other.close()
        before = lists(project)
        project.sql("delete from _store.ratings where rating = 5", write=True)
        after = lists(project)
        project.close()
        assert before != after == lists(project)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"user": "U13 "}, "Unknown user 'U13'. Did you mean 'u13'"),
        ({"user": "u3", "all": True}, "one of the two"),
        ({}, "one of the two"),
        ({"user": "u3", "n": 0}, "whole number"),
        ({"user": "u3", "method": "populr"}, "Did you mean 'popular'"),
        ({"user": "u3", "method": "mixed@sined"}, "Did you mean 'signed'"),
        ({"user": "u3", "min_ratings": 3}, "Unknown setting"),
        ({"user": "u3", "raw": True}, "--output"),
        ({"user": "u3", "exclude": "gone.csv"}, "no file gone.csv"),
        ({"user": "u3", "exclude": "select nothing from items"}, "query of --exclude has a mistake"),
        ({"user": "u3", "exclude": "select 1; delete from _store.ratings"}, "one SELECT"),
        ({"user": "u3", "candidates": "select user_id from users"}, "column item_id"),
        ({"user": "u3", "candidates": pd.DataFrame([("u3", "i1")])}, "Give it a header"),
    ],
)
@pytest.mark.usefixtures("flags")
def test_mistakes_are_named(project, call, message):
    with pytest.raises(TrustrecError, match=message):
        project.recommend(**call)
    assert len(project.recommend("u3")) == 10


def test_a_user_of_earlier_data_is_unknown():
    with loaded({("ann", "a"): 2, ("anna", "b"): 3}) as project:
        project.load(rating_frame({("anna", "b"): 3, ("bo", "a"): 1}))
        with pytest.raises(TrustrecError, match="Did you mean 'anna'"):
            project.recommend("ann")


def test_the_commands_write_files_and_leave_the_database_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with loaded(RATINGS | {("u1", "=1+1"): 5}, EDGES, db="trustrec.duckdb") as project:
        expected = project.recommend(all=True, n=ALL)
    before = hashlib.sha256((tmp_path / "trustrec.duckdb").read_bytes()).digest()

    def run(line):
        return CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout

    run(f"recommend --all -n {ALL} --output lists.parquet")
    run(f"recommend --all -n {ALL} --output lists.csv")
    with Trustrec(":memory:") as reader:
        assert rows(reader.sql("from 'lists.parquet'")) == rows(expected)
    assert "'=1+1" in set(pd.read_csv("lists.csv").item_id)
    assert run("recommend u3 --exclude lists.csv --format csv").splitlines()[1:] == []
    assert len(run("recommend u3 -n 2 --method trust_mean@signed --format csv").splitlines()) == 3
    run("predict --pairs lists.csv --methods item_mean --output pairs.csv --raw")
    assert rows(pd.read_csv("pairs.csv")[["user_id", "item_id"]]) == rows(expected[["user_id", "item_id"]])
    assert hashlib.sha256((tmp_path / "trustrec.duckdb").read_bytes()).digest() == before


def test_an_interrupted_run_keeps_the_earlier_file(project, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "lists.csv").write_text("yesterday")
    monkeypatch.setattr("trustrec.data.exporting.writing.has_guards", interrupt)
    with pytest.raises(KeyboardInterrupt):
        project.recommend(all=True, output=tmp_path / "lists.csv")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("lists.csv", "yesterday")]


def test_a_user_with_edges_and_no_ratings_gets_a_list_from_those_they_trust(caplog):
    ratings = {("ann", "a"): 5, ("bo", "a"): 4, ("bo", "x"): 5, ("cy", "x"): 4, ("cy", "y"): 5, ("di", "y"): 5}
    with loaded(ratings, {("eve", "bo"): 1}) as project, caplog.at_level(logging.INFO, "trustrec"):
        listed = project.recommend("eve", 3)
    assert list(listed.item_id) == ["x", "a", "y"]
    assert list(listed.basis) == ["trusted raters", "trusted raters", "popularity"]
    assert "This user has no ratings" in caplog.text


@pytest.mark.parametrize(
    ("column", "cells", "cause"),
    [
        ("shopper", ["u1", "u2"], "whom a row is for"),
        ("sold_to", ["u1", "u2"], "whom a row is for"),
        ("in_stock", [True, False], "mean something else"),
        ("status", ["live", "sold"], "mean something else"),
        ("deleted_at", [None, "2024-01-01"], "mean something else"),
        ("in_stock", [True, True], None),
        ("author", ["u1", "u2"], None),
        ("title", ["Up", "Heat"], None),
    ],
)
def test_a_filter_is_refused_if_a_left_out_column_changes_its_meaning(project, tmp_path, column, cells, cause):
    path = tmp_path / "offers.csv"
    pd.DataFrame({column: cells, "item_id": ["i3", "i5"]}).to_csv(path, index=False)
    for given in (path, f"select * from '{path}'"):
        if cause:
            with pytest.raises(TrustrecError, match=f"'{column}'.*{cause}"):
                project.recommend(all=True, method="popular", candidates=given)
        else:
            assert set(project.recommend(all=True, method="popular", candidates=given).item_id) == {"i3", "i5"}
