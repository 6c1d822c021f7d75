"""Ordinary mistakes that would give plausible but wrong figures."""

import pandas as pd
import pytest
from random_data import edge_frame, loaded, predicted, query, random_edges, random_ratings, rating_frame, rows
from reference import rankers

from trustrec import Trustrec, TrustrecError

RATINGS, EDGES = random_ratings(0, users=90), random_edges(0)


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES, threads=1) as project:
        yield project


def read(path):
    return pd.read_csv(path, dtype={"user_id": str, "item_id": str})


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("holdout:0.2", "holdout:0.25"),
        ("holdout:0.2", "kfold:5"),
        ("kfold:5", "kfold:5"),
        ("holdout:0.2", "holdout:0.1"),
    ],
)
def test_a_training_file_is_not_split_again_with_its_own_seed(project, tmp_path, first, again):
    project.export_split(first, tmp_path)
    with Trustrec(":memory:", threads=1) as other:
        other.load(tmp_path / "train_0.csv")
        with pytest.raises(TrustrecError, match=r"earlier split with seed 0.*seed=1"):
            other.predict("item_mean", split=again, segment="all")
        assert other.predict("item_mean", split=again, seed=1, segment="all").ratings.item() > 20


@pytest.fixture(scope="module")
def folds(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("folds")
    project.export_split("kfold:3", folder, seed=4)
    return pd.concat(read(folder / f"test_{fold}.csv").assign(fold=fold) for fold in range(3))


def imported(project, frame, seed=4):
    return project.predict("theirs", split="kfold:3", seed=seed, imports={"theirs": frame}, segment="all")


def test_an_import_takes_the_predictions_and_never_the_true_ratings(project, folds, caplog):
    with caplog.at_level("INFO", "trustrec"):
        results = imported(project, folds.assign(y_pred=3.0))
    assert results.mae.item() == pytest.approx((folds.rating - 3).abs().mean())
    assert "takes its predictions from y_pred" in caplog.text
    with pytest.raises(TrustrecError, match="holds the hidden ratings themselves"):
        imported(project, folds)


def test_an_import_of_probabilities_or_errors_is_refused(project, folds):
    with pytest.raises(TrustrecError, match=r"score averages 0\.2, outside the scale"):
        imported(project, folds.assign(score=0.2))
    with pytest.raises(TrustrecError, match="unclear whether 'prediction_error'"):
        imported(project, folds.assign(prediction_error=2.0))


def test_an_import_is_not_scored_as_leave_one_out_when_its_split_is_forgotten(project, folds):
    given = folds.assign(prediction=3.0)
    for frame, sign in ((given, "has folds"), (given.query("fold == 0"), "under half")):
        with pytest.raises(TrustrecError, match=sign):
            project.predict("theirs", imports={"theirs": frame}, segment="all")
    results = project.predict("theirs", imports={"theirs": given.drop(columns="fold")}, segment="all")
    assert results.mae.item() == pytest.approx((folds.rating - 3).abs().mean())


def test_an_import_from_another_seed_is_noticed_by_its_folds_or_its_order(project, folds):
    shuffled, plain = (
        folds.assign(y_pred=3.0).sample(frac=1, random_state=0),
        folds.assign(y_pred=3.0).drop(columns="fold"),
    )
    for frame, sign in ((shuffled, "column of folds"), (plain, "order of rows")):
        assert imported(project, frame).coverage.item() == 1
        with pytest.raises(TrustrecError, match=f"By its {sign}.*other folds"):
            imported(project, frame, seed=5)


def test_an_import_of_one_fold_from_another_seed_is_refused(project, folds):
    given = folds.assign(y_pred=folds.fold.map({0: 3.0})).drop(columns="fold")
    one = given.dropna()
    assert imported(project, one).coverage.item() == pytest.approx(len(one) / len(folds))
    with pytest.raises(TrustrecError, match="as many pairs as one fold"):
        imported(project, one, seed=5)
    whole = given.sort_values(["user_id", "item_id"])
    assert imported(project, whole, seed=5).coverage.item() == pytest.approx(len(one) / len(folds))


def test_a_test_file_whose_ids_match_nothing_is_refused(project):
    strangers = rating_frame({("x1", "y1"): 5, ("x2", "y2"): 4})
    with pytest.raises(TrustrecError, match=r"ids do not match.*'x1'.*'u0'"):
        project.predict("global_mean", test=strangers)
    with pytest.raises(TrustrecError, match="No list can score"):
        project.predict("popular", test=strangers.assign(user_id="u1"), top=3, segment="all")


def test_a_run_that_scores_nothing_says_why(caplog):
    with loaded({("a", "x"): 1, ("b", "y"): 2, ("b", "z"): 1}) as project, caplog.at_level("INFO", "trustrec"):
        for call, cause in [
            ({"methods": "item_mean", "segment": "heavy_users"}, "no hidden rating lies in the chosen segments"),
            ({"methods": "cf", "segment": "all"}, "no method has a prediction"),
            (
                {"methods": "popular", "segment": "all", "top": 2, "split": "kfold:2"},
                "top quarter of the scale, 1 to 5",
            ),
        ]:
            project.predict(**call)
            assert cause in caplog.text


def test_the_settings_of_the_last_propagation_outlive_a_reload():
    settings = {"horizon": 3, "decay": "none", "conflicts": "nearest"}
    with loaded(RATINGS, EDGES) as project:
        project.propagate(networks="signed", **settings)
        project.load(trust=edge_frame(random_edges(1)))
        assert query(project, "from networks") == []
        project.predict("trust_cf@trust", segment="all")
        for relation, count in (("runs", 1), ("networks", 2)):
            assert (
                query(project, f"select horizon, decay, conflicts from {relation}") == [(*settings.values(),)] * count
            )


def test_events_are_scored_as_lists_and_refuse_rating_predictors():
    events = pd.DataFrame(
        [(*pair, 1000 * rating) for pair, rating in RATINGS.items()], columns=["user", "item", "plays"]
    )
    hidden = events[::5]
    with Trustrec(":memory:", threads=1) as project:
        project.load(events=events)
        results = project.predict(test=hidden, segment="all")
        assert rows(results[["method", "top", "users"]]) == [
            (m, 10, hidden.user.nunique()) for m in ("popular", "mixed", "learned")
        ]
        assert query(project, "select sum(relevant) from list_scores where method = 'popular'") == [(len(hidden),)]
        counts = rankers.unrated("u1", rankers.popular("u1", RATINGS), RATINGS)
        assert dict(rows(project.recommend("u1", 99, method="popular")[["item_id", "score"]])) == counts
        for call in (
            lambda: project.predict("cf"),
            lambda: project.predict("cf", pairs=hidden),
            lambda: project.recommend("u1", method="cf"),
            lambda: project.explain("u1", "i1", method="cf"),
            lambda: project.method_sql("cf"),
        ):
            with pytest.raises(TrustrecError, match="cf is a formula, so it needs ratings"):
                call()


def test_a_filter_query_with_a_column_user_applies_to_that_user_alone(project):
    whole = rows(project.recommend(all=True, n=1)[["user_id", "item_id"]])
    user, item = whole[0]
    found = rows(
        project.recommend(all=True, n=1, exclude=f"select '{user}' as user, '{item}' as item_id")[
            ["user_id", "item_id"]
        ]
    )
    assert found[1:] == whole[1:] and found[0] != whole[0] and [i for _, i in whole].count(item) > 1


@pytest.mark.parametrize("method", ["popular@direct", "mixed@direct"])
def test_every_method_reads_trust_at_the_threshold_alike(method):
    with loaded({("bo", "x"): 5, ("cy", "y"): 5}, {("ann", "bo"): 0.1 + 0.2, ("ann", "cy"): 0.31}) as project:
        found = project.recommend("ann", method=method, threshold=0.3)
        assert rows(found[["item_id", "trusted_raters"]]) == [("y", 1), ("x", 0)]
        assert list(project.recommend("ann", method="trust_mean@direct", threshold=0.3).item_id) == ["y"]


def test_a_sample_scores_whole_users_as_a_full_run_does(project):
    def sample(size, seed=0):
        return predicted(project, project.predict("cf", segment="all", sample_users=size, seed=seed))

    whole, few, half = sample(None), sample(5), sample(0.5)
    everybody, chosen = ({user for _, user, _ in found} for found in (whole, few))
    assert len(chosen) == 5 and len({user for _, user, _ in half}) == round(len(everybody) / 2)
    assert few == pytest.approx({key: value for key, value in whole.items() if key[1] in chosen})
    assert few.keys() < half.keys() and few.keys() != sample(5, seed=1).keys()
    assert sample(len(everybody), seed=1) == pytest.approx(whole)
    assert rows(project.runs().tail(2)[["seed", "sample_users"]]) == [(1, 5), (0, None)]


@pytest.mark.parametrize("size", [1.0, 0, -2, 2.5, float("inf"), float("nan"), "many"])
def test_a_sample_is_a_share_or_several_users(project, size):
    with pytest.raises(TrustrecError, match=r"a share between 0 and 1.*For all users, leave it out"):
        project.predict("item_mean", sample_users=size)


def test_a_long_run_gives_its_estimate_and_the_ways_out(project, monkeypatch, caplog):
    monkeypatch.setattr("trustrec.evidence.assembler.SECONDS_PER_MILLION", {False: 0, True: 60 * 10**6})
    pairs = sum(ratings**2 for (ratings,) in query(project, "select ratings from items"))
    with caplog.at_level("INFO", "trustrec"):
        project.predict("item_mean,trust_cf@trust", segment="all")
        assert "minutes" not in caplog.text
        project.predict("cf", segment="all")
    assert f"about {pairs:,} minutes" in caplog.text and "sample_users=0.01" in caplog.text
    monkeypatch.setattr("trustrec.evidence.known.TRACK_SECONDS_PER_MILLION", 10**9)
    with caplog.at_level("INFO", "trustrec"):
        project.predict("profile_trust_cf", segment="all", sample_users=2)
    assert "minutes: earned trust rests on all" in caplog.text
