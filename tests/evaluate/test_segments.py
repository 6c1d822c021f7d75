"""Segments and metrics against the plain-Python reference."""

from statistics import stdev

import pytest
import reference
from pytest import approx
from random_data import SCALE, assert_same, loaded, predicted, query, random_edges, random_ratings, rating_frame, rows

from trustrec import TrustrecError

RATINGS = random_ratings(1, users=70, values=(1, 1, 2, 3, 4, 5, 5)) | {(f"u{n}", f"rare{n % 3}"): 4 for n in range(13)}
EDGES = random_edges(1, users=80, edges=130)
METHODS = ["item_mean", "trust_cf@direct"]
OPTIONS = {"min_stddev": 1.55, "min_disagreement": 0.5, "min_ratings": 22, "top_connected": 20}


def members(name, ratings=RATINGS, known=None):
    return reference.segment(name, ratings, EDGES, SCALE, 1, sigma=1.55, alpha=0.5, min_ratings=22, top=20, known=known)


def check_results(project, results, ratings=RATINGS, leave_one_out=False):
    """Works out every figure from the run's predictions."""
    text = "select method, fold, user_id, item_id, rating, prediction from predictions where run_id = $run"
    found = query(project, text, run=int(results.run_id[0]))
    folds = sorted({row[1] for row in found})
    assert [(r.segment, r.method) for r in results.itertuples()] == [
        (segment, method) for segment in reference.SEGMENTS for method in METHODS
    ]
    for values in rows(results):
        result, by_fold = dict(zip(results.columns, values, strict=True)), []
        for fold in folds:
            hidden = {row[2:4]: row[2:] for row in found if row[:2] == (result["method"], fold)}
            known = None if leave_one_out else ratings.keys() - hidden.keys()
            by_fold.append([hidden[pair] for pair in hidden.keys() & members(result["segment"], ratings, known)])
        expected = reference.metrics(row for scored in by_fold for row in scored)
        for metric in ("mae", "rmse", "coverage"):
            each = [value for scored in by_fold if (value := reference.metrics(scored)[metric]) is not None]
            expected[f"{metric}_spread"] = stdev(each) if len(each) > 1 else None
        assert {name: result[name] for name in expected} == approx(expected), result


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES) as project:
        yield project


@pytest.fixture(scope="module")
def everything(project):
    return project.predict(METHODS, **OPTIONS)


def test_every_segment_and_metric_under_leave_one_out(project, everything):
    check_results(project, everything, leave_one_out=True)


@pytest.mark.parametrize("split", ["holdout:0.4", "kfold:3"])
def test_every_segment_and_metric_on_a_random_split(project, split):
    check_results(project, project.predict(METHODS, split=split, **OPTIONS))


def test_segments_describe_a_test_file_and_the_training_data_together(project):
    test = random_ratings(2, users=75, counts=(0, 1, 2))
    check_results(project, project.predict(METHODS, test=rating_frame(test), **OPTIONS), RATINGS | test)


@pytest.mark.parametrize("name", reference.SEGMENTS[1:])
def test_a_chosen_segment_limits_what_is_scored_but_not_what_is_known(project, everything, name):
    pairs = members(name)
    assert 0 < len(pairs) < len(RATINGS)
    results = project.predict(METHODS, segment=name, **OPTIONS)
    whole = predicted(project, everything)
    assert_same(predicted(project, results), {key: value for key, value in whole.items() if key[1:] in pairs})
    assert list(results.mae) == approx(list(everything[everything.segment == name].mae), nan_ok=True)


def test_values_on_a_threshold_are_not_left_to_rounding():
    """The deviation of (0.1, 1.9) is 0.9, and the sample deviation of (0.3, 1.8, 3.3) is 1.5."""
    values = {"even": (0.1, 1.9), "wide": (0.3, 1.8, 3.3), "wider": (0.3, 1.8, 3.4)}
    project = loaded({(f"u{n}", i): r for i in values for n, r in enumerate(values[i])}, scale=(0, 4))
    results = project.predict(
        "top_rating", segment="controversial_items,divisive_items", min_ratings=2, min_disagreement=0.3
    )
    assert list(results.ratings) == [8, 3]


def test_top_connected_breaks_ties_by_id_in_byte_order():
    users = ["9", "10", "a", "B", "é", "z"]
    project = loaded({(user, "x"): 3 for user in users}, {(user, "hub"): 1 for user in users} | {("hub", "a"): 1})
    results = project.predict("top_rating", segment="top_connected", top_connected=3)
    assert {user for _, user, _ in predicted(project, results)} == {"10", "9", "B"}


@pytest.mark.parametrize(("segment", "split"), [("heavy_users", "loo"), ("heavy_users", "kfold:2"), (None, "loo")])
def test_an_empty_segment_has_a_row_with_counts_of_zero(segment, split):
    project = loaded({(f"u{n}", "x"): 1 + n % 5 for n in range(8)})
    project.predict("cf", segment=segment, split=split)
    text = (
        "select ratings, predicted, coverage, mae, rmse, bias, maue, user_coverage from results where segment = $name"
    )
    assert query(project, text, name="heavy_users") == [(0, 0, None, None, None, None, None, None)]
    if not segment:
        assert query(project, text, name="all") == [(8, 0, 0, None, None, None, None, 0)]


@pytest.mark.parametrize(
    ("text", "belongs"),
    [
        ("select user_id from ratings where user_id like 'u1%' -- with repeats", lambda u, i: u.startswith("u1")),
        ("\ufeff-- Two items.\r\nselect unnest(['i1', 'i2', 'x']) as ITEM_ID;\r\n", lambda u, i: i in ("i1", "i2")),
        ("select * from ratings where rating = 5; -- the best", lambda u, i: RATINGS[u, i] == 5),
        ("select '{{ u1 }}' as user_id", lambda u, i: False),
    ],
    ids=["users", "items", "pairs", "nobody"],
)
def test_a_segment_of_ones_own(project, tmp_path, text, belongs):
    (tmp_path / "mine.sql").write_bytes(text.encode())
    mine = {pair for pair in RATINGS if belongs(*pair)}
    results = project.predict("top_rating", segment=[tmp_path / "mine.sql", "cold_users"])
    assert dict(rows(results[["segment", "ratings"]])) == {"mine": len(mine), "cold_users": len(members("cold_users"))}
    assert {key[1:] for key in predicted(project, results)} == mine | members("cold_users")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("mine.sql", "select 1 as id", "must select a column user_id, item_id or both"),
        ("mine.sql", "selec user_id from users", "mine.sql has a mistake"),
        ("mine.sql", "select user_id from user", "mine.sql has a mistake"),
        ("mine.sql", "select user_id from users where user_id::int > 3", "mine.sql has a mistake"),
        ("mine.sql", "select user_id from 'absent.csv'", "mine.sql has a mistake"),
        ("mine.sql", "select user_id from users where ratings > $least", "mine.sql has a mistake"),
        ("mine.sql", "drop view users", "has a mistake: (Give one SELECT|The query is empty)"),
        ("mine.sql", "", "has a mistake: (Give one SELECT|The query is empty)"),
        ("cold_users.sql", "select user_id from users", "name of a built-in segment"),
        ("my users.sql", "select user_id from users", "Rename"),
    ],
)
def test_a_faulty_segment_file_is_refused(project, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(TrustrecError, match=message):
        project.predict("top_rating", segment=tmp_path / name)
