import json
import math
import subprocess
import sys
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pytest
from random_data import SCALE, loaded, query, random_edges, random_ratings, rating_frame
from reference.verdicts import paired_test

from trustrec import TrustrecError
from trustrec.db.storage import scratch_engine
from trustrec.report.answers import jackknife

RATINGS, EDGES = random_ratings(0, users=120), random_edges(0, users=120, edges=900)
A, B = "trust_cf@trust", "cf"


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES) as project:
        project.predict([A, B, "item_mean", "top_rating"], horizon=[1, 2])
        project.predict("user_mean", segment="heavy_users")
        project.predict("global_mean", segment="cold_users")
        project.predict("cf_mean", split="kfold:2")
        project.predict("top_rating", split="kfold:2", seed=1)
        project.predict("trust_mean@direct", predictions=False)
        project.predict("nearest_mean@trust", fallback="item_mean")
        project.predict("gap_mean@direct", sample_users=0.5)
        project.predict([A, "nearest_mean@direct"], control="rewired", shuffle=2)
        yield project


def errors(project, run, method):
    text = "select user_id, item_id, abs(prediction - rating) from predictions where run_id = $run and method = $method"
    return {(user, item): error for user, item, error in query(project, text, run=run, method=method)}


def by_hand(first, second, members, metric="mae", unit=0):
    shared = {pair: (1, first[pair], second[pair]) for pair in members if None not in (first[pair], second[pair])}
    return {
        "ratings": len(members),
        "shared": len(shared),
        **paired_test(shared, unit, metric),
        "only_a": np.mean([first[pair] is not None and second[pair] is None for pair in members]),
        "only_b": np.mean([first[pair] is None and second[pair] is not None for pair in members]),
    }


def raters(low, high):
    counts = pd.Series([user for user, _ in RATINGS]).value_counts()
    return [pair for pair in RATINGS if low <= counts[pair[0]] <= high]


@pytest.mark.parametrize(
    ("a", "b", "segments"),
    [
        ((2, A), (2, B), {"all": (1, 99), "heavy_users": (11, 99), "cold_users": (1, 4)}),
        ((2, A), (1, A), {"all": (1, 99), "heavy_users": (11, 99)}),
        ((2, A), (10, A), {"all": (1, 99)}),
        ((3, "user_mean"), (1, B), {"heavy_users": (11, 99)}),
    ],
    ids=["one run", "two horizons", "a control", "a run of one segment"],
)
@pytest.mark.parametrize("metric", ["mae", "rmse"])
def test_figures_match_a_literal_jackknife(project, a, b, segments, metric):
    found = project.compare("{}:{}".format(*a), "{}:{}".format(*b), metric=metric).set_index("segment")
    for segment, counts in segments.items():
        expected = by_hand(errors(project, *a), errors(project, *b), raters(*counts), metric)
        assert found.loc[segment, list(expected)].to_dict() == pytest.approx(expected)
    assert ("all" in found.index) == ("all" in segments)


def test_a_segment_of_items_takes_the_more_cautious_unit(tmp_path):
    """Items differ in how well the top rating fits them, so the items vary more than the users."""
    ratings = {(f"u{u}", f"i{i}"): 1 + i % 4 + (u * i % 7 == 1) for u in range(30) for i in range(14)}
    for size in (5, 12):
        (tmp_path / f"first_{size}.sql").write_text(f"select 'i' || n as item_id from range({size}) as numbers (n)")
    with loaded(ratings) as project:
        project.predict("top_rating,item_mean", segment=["all", *tmp_path.glob("*.sql")])
        found = project.compare("top_rating", "item_mean").set_index("segment")
        both = errors(project, 1, "top_rating"), errors(project, 1, "item_mean")
    by_user, by_item = (by_hand(*both, [p for p in ratings if int(p[1][1:]) < 12], unit=unit) for unit in (0, 1))
    assert by_item["low"] < by_user["low"]
    assert found.loc["first_12", list(by_item)].to_dict() == pytest.approx(by_item | {"users": 30})
    assert found.loc[["first_5", "first_12"], "items"].tolist() == [5, 12] and math.isnan(found["items"]["all"])
    assert found.verdict["first_5"] == "cannot tell: too few items"


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    ratings = random_ratings(1, users=100, items=120, values=(4, 5), counts=(3, 5, 8))
    with loaded(ratings, random_edges(1, users=100, edges=900)) as project:
        project.predict("popular,popular@direct", top=30, split="kfold:2")
        project.predict("mixed", top=30, split="kfold:2")
        project.predict("mixed@direct", top=5, split="kfold:2", segment="all")
        project.predict("item_mean", split="kfold:2", segment="all")
        project.export_split("kfold:2", folder := tmp_path_factory.mktemp("split"))
        yield project, ratings, [pd.read_csv(f"{folder}/test_{fold}.csv") for fold in range(2)]


@pytest.mark.parametrize("metric", [None, "recall"])
@pytest.mark.parametrize("baseline", ["popular", "mixed"], ids=["one run", "two runs"])
def test_lists_are_compared_by_user_and_in_a_segment_of_items_by_item(lists, baseline, metric):
    project, ratings, folds = lists
    found = project.compare("popular@direct", baseline, metric=metric).set_index("segment")
    ranks = {row[:4]: row[4] for row in query(project, "select method, fold, user_id, item_id, rank from lists")}
    sizes = Counter(item for _, item in ratings)

    def parts(members):
        """Each relevant item's share of its user's list, and its part in the list's score under both rankers."""
        wanted = defaultdict(list)
        for fold, hidden in enumerate(folds):
            for user, item in zip(hidden.user_id, hidden.item_id, strict=True):
                if item in members:
                    wanted[fold, user].append(item)
        for (fold, user), items in wanted.items():
            best = sum(1 / math.log2(place + 2) for place in range(len(items)))
            for item in items:
                own = [ranks.get((method, fold, user, item), math.inf) for method in ("popular@direct", baseline)]
                scores = [(rank < math.inf) / len(items) if metric else 1 / math.log2(rank + 1) / best for rank in own]
                yield (user, item), (1 / len(items), *scores)

    expected = paired_test(dict(parts(sizes)), 0, metric or "ndcg")
    assert found.loc["all", list(expected)].to_dict() == pytest.approx(expected)
    niche = dict(parts({item for item, size in sizes.items() if size < 5}))
    by_user, by_item = (paired_test(niche, unit, metric or "ndcg") for unit in (0, 1))
    cautious = {name: max(by_user[name], by_item[name]) for name in ("high", "p_value")}
    cautious |= {"users": by_user["users"], "items": by_item["users"], "difference": by_item["difference"]}
    assert found.loc["niche_items", list(cautious)].to_dict() == pytest.approx(cautious)


@pytest.mark.parametrize(
    ("b", "metric", "message"),
    [
        ("mixed@direct", None, r"differ in their length of lists \(30 and 5\)"),
        ("item_mean", None, "scored lists and ratings"),
        ("mixed", "RMSE", "scored lists, which have no rmse"),
        ("mixed", "ndgc", "Did you mean 'ndcg'"),
    ],
)
def test_lists_are_compared_only_with_their_like(lists, b, metric, message):
    with pytest.raises(TrustrecError, match=message):
        lists[0].compare("popular", b, metric=metric)


def test_swapping_the_methods_turns_the_verdict(project):
    forward, back = project.compare(A, "top_rating").iloc[0], project.compare("top_rating", A).iloc[0]
    assert forward.p_value < 0.05
    assert (forward.verdict, back.verdict) == ("A is better", "B is better")
    assert (forward.low, forward.only_a, forward.mae_a) == pytest.approx((-back.high, back.only_b, back.mae_b))


def test_a_method_equals_itself(project):
    found = project.compare(B, B).iloc[0]
    assert (found.difference, found.low, found.high, found.p_value, found.verdict) == (0, 0, 0, 1, "same errors")


@pytest.mark.parametrize(
    ("a", "b", "run", "expected"),
    [
        (A, B, None, (A, 2, B, 2)),
        (A, B, 1, (A, 1, B, 1)),
        (f"1:{A}", B, None, (A, 1, B, 1)),
        (A, "nearest_mean@direct", None, (A, 2, "nearest_mean@direct", 10)),
        ("user_mean", B, None, ("user_mean", 3, B, 2)),
        ("nearest_mean@trust", "item_mean", None, ("nearest_mean@trust+item_mean", 8, "item_mean", 8)),
    ],
)
def test_methods_come_from_the_newest_runs_that_fit(project, a, b, run, expected):
    assert tuple(project.compare(a, b, run=run).iloc[0][["a", "run_a", "b", "run_b"]]) == expected


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ("cf_mean", B, r"differ in their split \(kfold:2 and loo\)"),
        ("cf_mean", "6:top_rating", r"differ in their seed \(0 and 1\)"),
        ("gap_mean@direct", B, r"differ in their scored users \(a sample of 50% of the users and all users\)"),
        ("user_mean", "global_mean", "scored different segments"),
        ("trust_mean@direct", B, "without --no-predictions"),
        ("trust_cf@trsut", B, "Did you mean 'trust_cf@trust'"),
        ("3:cf", B, "Unknown method of run 3"),
        ("99:cf", B, "no run 99"),
        ("1", "2", "such as 3:cf"),
        ("x:cf", B, "such as 3:cf"),
    ],
)
def test_refusals_name_the_cause(flags, project, a, b, message):
    with pytest.raises(TrustrecError, match=message):
        project.compare(a, b)


def test_few_users_cannot_tell_and_other_data_is_never_mixed_in():
    many_ratings = {(f"u{user}", f"i{item}"): 1 + (user * item) % 5 for user in range(6) for item in range(200)}
    with loaded(many_ratings) as project:
        with pytest.raises(TrustrecError, match="no run"):
            project.compare("top_rating", "item_mean")
        project.predict("top_rating,item_mean")
        found = project.compare("top_rating", "item_mean").set_index("segment")
        assert set(found.verdict) == {"cannot tell: too few users"}
        assert found.p_value.isna().all() and found.low.isna().all()
        assert found.difference["all"] > 1 and math.isnan(found.difference["cold_users"])

        project.load(rating_frame(RATINGS), scale=SCALE)
        project.predict("user_mean")
        with pytest.raises(TrustrecError, match="differ in their ratings"):
            project.compare("1:item_mean", "user_mean")
        with pytest.raises(TrustrecError, match="Unknown method of run 2"):
            project.compare("top_rating", "item_mean")


SIZES = {
    "equal": lambda draw, shape: np.full(shape, 5.0),
    "long tail": lambda draw, shape: np.ceil(draw.lognormal(1, 1.5, shape)),
    "power law": lambda draw, shape: np.ceil(draw.pareto(1, shape)),
    "one giant": lambda draw, shape: np.where(np.arange(shape[1]), 5.0, 3.0 * shape[1]) * np.ones(shape),
}


@pytest.mark.parametrize("users", [12, 150])
@pytest.mark.parametrize("between_users", [0, 0.3])
@pytest.mark.parametrize("sizes", SIZES)
def test_intervals_cover_the_true_difference(sizes, between_users, users):
    """`between_users` is the share of the variance that a user's ratings have in common."""
    draw, samples, truth = np.random.default_rng(0), 1000, 0.1
    counts = SIZES[sizes](draw, (samples, users))
    totals = counts * draw.normal(truth, between_users**0.5, counts.shape)
    totals += draw.normal(0, np.sqrt(counts * (1 - between_users)))
    drawn = pd.DataFrame({name: counts.ravel() for name in ("cases", "cases_a", "cases_b", "shared")})
    drawn = drawn.assign(pair=np.repeat(range(samples), users), segment=0, mae_a=totals.ravel(), mae_b=0.0)
    drawn[["mae_a", "mae_b"]] += 100 * counts.reshape(-1, 1)  # errors are never negative
    with scratch_engine() as engine:
        engine.connection.register("drawn", drawn)
        found = jackknife(engine, "drawn", "mae")

    covered = np.mean([abs(one.difference - truth) <= one.margin for one in found.values()])
    # 1,000 samples measure 95% to within 2 points. Unequal users may err on the safe side.
    assert 0.93 <= covered <= (0.97 if sizes == "equal" else 0.99)


def test_the_command_prints_what_the_api_returns(tmp_path):
    with loaded(RATINGS, EDGES, db=tmp_path / "a.duckdb") as project:
        project.predict("top_rating,item_mean")
        expected = project.compare("item_mean", "top_rating").iloc[0].to_dict()
    command = [sys.executable, "-m", "trustrec", "compare", "item_mean", "top_rating", "--db", project.db]
    printed = subprocess.run([*command, "--format", "json"], capture_output=True, text=True, check=True)
    assert json.loads(printed.stdout)[0] == pytest.approx(expected | {"items": None})
    table = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "A is item_mean (run 1)" in table.stderr
    assert "<0.0001" in table.stdout and "A is better" in table.stdout


def test_the_order_of_the_stored_rows_changes_no_digit():
    """Threads add up rows in an order of their own. A shuffle stands for that."""
    with loaded(RATINGS, EDGES) as project:
        project.predict([A, B, "item_mean"])
        before = [project.compare(a, "item_mean").to_csv() for a in (A, B)]
        shuffled = "select * from _store.predictions order by md5(concat(item_key, '-', user_key))"
        project.sql(f"create or replace table _store.predictions as {shuffled}", write=True)
        assert [project.compare(a, "item_mean").to_csv() for a in (A, B)] == before
