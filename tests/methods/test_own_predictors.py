"""A user's own predictors: right results, and a message for every mistake."""

import re
from pathlib import Path
from statistics import fmean, median

import pytest
import reference
from manual import follow, section
from random_data import assert_same, keyed, loaded, predicted, query, random_edges, random_ratings

from trustrec import Trustrec, TrustrecError
from trustrec.db.templates import SQL_FOLDER
from trustrec.evidence.formula import RATER_COLUMNS, TARGET_COLUMNS
from trustrec.methods.predictors.files import HEADER_FIELDS, read_predictor
from trustrec.methods.registry import Registry

RATINGS, EDGES = random_ratings(2), random_edges(2, edges=140)
PAGE = section("extending", "A predictor")
# Each file, and its value from the other raters' (rating, weight in the network).
OWN = {
    "middle": ("median(rating);", lambda rows: median(r for r, _ in rows) if rows else None),
    "counted": ("1 + count(*) / 10", lambda rows: 1 + len(rows) / 10),
    "liked": (
        "1 + 4 * AVG(case when rating >= 4 then 1 else 0 end) -- it's a share",
        lambda rows: 1 + 4 * fmean(r >= 4 for r, _ in rows) if rows else None,
    ),
    "strangers@signed": (
        "1 + sum(if(trust > 0, 0, 0.1)) filter (where hops is null or distrust > 0)",
        lambda rows: 1 + sum(w <= 0 for _, w in rows) / 10 if any(w <= 0 for _, w in rows) else None,
    ),
    "best_friend@signed": (
        "-- Raters: linked\r\n-- note: a remark\r\nmax(rating) filter (where trust > 0)",
        lambda rows: max((r for r, w in rows if w > 0), default=None),
    ),
    "ordered": (
        "percentile_cont(0.5) within group (order by coalesce(rating, 0))",
        lambda rows: median(r for r, _ in rows) if rows else None,
    ),
    "midpoint": ("(scale_min + scale_max) / 2", lambda rows: 3),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    for method, (text, _) in OWN.items():
        (folder / f"{method.partition('@')[0]}.sql").write_text(text, encoding="utf-8-sig")
    with loaded(RATINGS, EDGES, templates=folder) as project:
        yield project


@pytest.fixture(scope="module")
def together(project):
    return predicted(project, project.predict([*OWN, "cf", "trust_cf@direct", "item_mean"], segment="all"))


@pytest.mark.parametrize("method", OWN)
def test_the_same_right_result_alone_and_beside_others(project, together, method):
    network = reference.network(EDGES, "signed")
    expected = {}
    for user, item in RATINGS:
        rows = [(r, network.get((user, u), (0, 0))[1]) for (u, i), r in RATINGS.items() if i == item and u != user]
        expected[method, user, item] = OWN[method][1](rows)
    assert_same(predicted(project, project.predict(method, segment="all")), expected)
    assert_same({key: together[key] for key in expected}, expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no expression"),
        ("-- formula: nothing yet\n", "no expression"),
        ("-- a\n{{ weighted_mean('rating' }}", "line 2: in a Jinja tag"),
        ("{{ weighted_men('rating', by='trust') }}", "'weighted_men' is undefined"),
        ("{{ weighted_mean(rating, by=trust) }}", "is undefined"),
        ("{{ weighted_mean('rating', by=weight) }}", "'weight' is undefined"),
        ("{{ weighted_mean('rating') }}", "'by'"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("avg(rating", "syntax error"),
        ("avg(rating)) + (1", "syntax error"),
        ("avg(rating); avg(rating)", "syntax error"),
        ("avg(rating), 2", "single expression"),
        ("avg(ratng)", "Did you mean 'rating'"),
        ("sum(direct_trust)", "Unknown column 'direct_trust'"),
        ("averag(rating)", "averag does not exist"),
        ("rating * trust", "Put it inside an aggregate"),
        ("sum(1)", "needs one of their columns"),
        ("avg(rating - avg(rating))", "nested"),
        ("'high'", "VARCHAR, not a number"),
        ("avg(rating) > 3", "BOOLEAN, not a number"),
        ("list(rating)", "not a number"),
        ("unnest([1, 2])", "several values"),
        ("select avg(rating) from ratings", "no SELECT"),
        ("avg(user_mean) over ()", "no SELECT or OVER"),
        ("-- params: shrink\navg(rating)", "a default"),
        ("-- params: trust=1\navg(rating)", "is taken"),
        ("-- params: k=1\navg(rating) + (k", "syntax error"),
        ("-- raters: friends\navg(rating)", "Unknown `raters:` value"),
        ("-- rater: all\navg(rating)", "Did you mean 'raters'"),
        ("-- raters: all\n-- raters: all\navg(rating)", "two `raters:` lines"),
        ("-- raters: linked\navg(rating)", "uses no trust"),
        ("-- raters: similar\navg(rating)", "does not use similarity"),
        ("-- raters: linked\nsum((1 + trust) * rating) / sum(1 + trust)", "other raters change its value"),
        ("-- weight: trsut\nsum(trust * rating)", "`weight:` must be a number for one rater: Unknown column"),
        ("-- weight: sum(trust)\nsum(trust * rating)", "`weight:` must be a number"),
        ("-- weight: trust\navg(rating)", "`weight:` uses the network"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, text, cause):
    (tmp_path / "mine.sql").write_text(text)
    with pytest.raises(TrustrecError) as caught:
        Registry(tmp_path).method("mine")
    assert str(tmp_path / "mine.sql") in str(caught.value)
    assert cause in str(caught.value)


def test_a_mistake_stops_a_run_before_it_builds_a_network(tmp_path):
    (tmp_path / "mine.sql").write_text("avg(trust * ratng)")
    with loaded(RATINGS, EDGES, templates=tmp_path) as project, pytest.MonkeyPatch.context() as patch:
        patch.setattr("trustrec.evaluate.runs.obtain_networks", lambda *_, **__: pytest.fail("the run began"))
        with pytest.raises(TrustrecError, match=r"mine\.sql"):
            project.predict("cf,mine@signed")


@pytest.mark.parametrize(
    ("name", "message"),
    [("cf.sql", "built-in"), ("popular.sql", "built-in"), ("my cf.sql", "Rename"), ("a.txt", "folder")],
)
def test_unusable_names(tmp_path, name, message):
    (tmp_path / name).write_text("avg(rating)")
    with pytest.raises(TrustrecError, match=message):
        Trustrec(":memory:", templates=tmp_path).methods(Path(name).stem)


def test_a_broken_file_does_not_block_the_others(tmp_path, caplog):
    files = {"good": "avg(rating)", "typo": "avg(ratng)", "my cf": "avg(rating)", "biases": "avg(rating)"}
    for name, text in files.items():
        (tmp_path / f"{name}.sql").write_text(text)
    (tmp_path / "folder.sql").mkdir()
    with loaded(RATINGS, templates=tmp_path) as project, caplog.at_level("INFO", "trustrec"):
        assert list(project.predict("good", segment="all").method) == ["good"] and "typo" not in caplog.text
        assert set(project.predict(segment="all").method) & set(files) == {"good"}
        assert set(project.methods().method) & set(files) == {"good"}
    assert all(f"{name}.sql" in caplog.text for name in ("typo", "my cf", "biases", "folder"))


@pytest.mark.parametrize("control", [None, "trust-only"])
def test_a_rater_s_degrees_are_those_of_the_run_s_edges(tmp_path, control):
    (tmp_path / "standing.sql").write_text("1 + sum(trusted_by + 2 * distrusted_by) / 100")
    (tmp_path / "friends.sql").write_text("-- raters: linked\n1 + max(trusted_by) filter (where trust > 0) / 100")
    edges = {pair: weight for pair, weight in EDGES.items() if weight > 0 or not control}
    expected = {}
    for user, item in RATINGS:
        into = {u: [w for (_, b), w in edges.items() if b == u] for u, i in RATINGS if i == item and u != user}
        total = sum(1 if w > 0 else 2 for own in into.values() for w in own)
        friends = [sum(w > 0 for w in own) for u, own in into.items() if edges.get((user, u), 0) > 0]
        expected["standing", user, item] = 1 + total / 100 if into else None
        expected["friends@direct", user, item] = 1 + max(friends) / 100 if friends else None
    with loaded(RATINGS, EDGES, templates=tmp_path) as project:
        found = [project.predict(name, control=control, segment="all") for name in ("standing", "friends@direct")]
        assert_same(predicted(project, found[0]) | predicted(project, found[1]), expected)
        assert len(project.recommend("u1", 2, method="friends@direct")) == 2
        assert "distrusted_by" in project.method_sql("standing")
    with loaded(RATINGS, templates=tmp_path) as project, pytest.raises(TrustrecError, match="standing needs edges"):
        project.predict("standing")


@pytest.mark.parametrize(
    "path", sorted((SQL_FOLDER / "methods" / "predictors").glob("*.sql")), ids=lambda path: path.stem
)
def test_the_built_in_predictors_pass_the_same_trial(path):
    assert read_predictor(path, is_own=True).formula() == read_predictor(path).formula()


def test_the_page_lists_every_column_macro_and_header_field():
    macros = re.findall(r"macro (\w+)", (SQL_FOLDER / "methods" / "predictor_macros.sql").read_text())
    assert [name for name in (*RATER_COLUMNS, *TARGET_COLUMNS, *HEADER_FIELDS, *macros) if f"`{name}" not in PAGE] == []


def test_the_page_from_start_to_finish(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRUSTREC_DB", "data.duckdb")
    loaded(RATINGS, EDGES, db="data.duckdb").close()
    follow(section("for-researchers", "Add a method"), skip="trustrec")
    follow(PAGE + section("extending", "A segment"))

    network = reference.network(EDGES, "trust")
    means = {user: fmean(r for (u, _), r in RATINGS.items() if u == user) for user, _ in RATINGS}
    expected = {}
    for user, item in RATINGS:
        own = [r for (u, i), r in RATINGS.items() if u == user and i != item]
        rows = [
            (network[user, u][1], r - means[u]) for (u, i), r in RATINGS.items() if i == item and (user, u) in network
        ]
        offset = sum(t * deviation for t, deviation in rows) / (sum(t for t, _ in rows) + 1)
        expected[user, item] = min(5, max(1, fmean(own) + offset)) if own else None
    blockers = {source for (source, _), weight in EDGES.items() if weight < 0}
    with Trustrec() as project:
        found = query(project, "select user_id, item_id, prediction from predictions where run_id = 1")
        scored = query(project, "select distinct ratings from results where segment = 'blockers'")
    assert_same(keyed(found, 2), expected)
    assert scored == [(sum(user in blockers for user, _ in RATINGS),)]
