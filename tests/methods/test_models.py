"""The fitted predictors, against plain Python and NumPy."""

import math
import random
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from statistics import fmean, pstdev

import numpy as np
import pandas as pd
import pytest
from databases import without_comments

from trustrec import Trustrec
from trustrec.core.errors import TrustrecError
from trustrec.core.settings import EvidenceSettings, NetworkSettings
from trustrec.data.dataset import Dataset
from trustrec.db import memo
from trustrec.db.scope import Scope, stage
from trustrec.db.templates import Query
from trustrec.evidence.known import Known
from trustrec.evidence.needs import Context
from trustrec.methods.models import biases, blend
from trustrec.networks.building import obtain_networks
from trustrec.networks.registry import NETWORKS

RATINGS, EDGES = ["user", "item", "rating"], ["source", "target", "weight"]
STORED = "_store.ratings"
DEFAULT_FOLDS = blend.FEWEST_FOLDS


def planted(seed=0, users=400, items=40):
    """Two camps that disagree on every item. Each user rates four, trusts its own camp and distrusts the other."""
    draw = random.Random(seed)
    quality, divide = ([draw.gauss(0, size) for _ in range(items)] for size in (0.5, 1))
    ratings, edges = [], []
    for user in range(users):
        kindness, camp = draw.gauss(0, 0.4), 1 if user % 2 else -1
        for item in draw.sample(range(items), 4):
            value = 3 + kindness + quality[item] + camp * divide[item] + draw.gauss(0, 0.3)
            ratings.append((f"u{user}", f"i{item}", float(min(5, max(1, round(value))))))
        for other in draw.sample(range(users), 40):
            same = other % 2 == user % 2
            if other != user and (not same or draw.random() < 0.2):
                edges.append((f"u{user}", f"u{other}", 1 if same else -1))
    draw.shuffle(ratings)
    return ratings[300:], [*ratings[:300], ("new", "i0", 3.0), ("u0", "new", 3.0), ("new", "new", 3.0)], edges


TRAINING, TEST, SIGNED = planted()
MEAN, UNIT = (measure([rating for *_, rating in TRAINING]) for measure in (fmean, pstdev))


def loaded(ratings, edges=None, scale="1:5", threads=1):
    project = Trustrec(":memory:", threads=threads)
    with without_comments():
        project.load(pd.DataFrame(ratings, columns=RATINGS), edges and pd.DataFrame(edges, columns=EDGES), scale=scale)
    return project


def predicted(methods, training=TRAINING, test=TEST, edges=SIGNED, **options):
    """One row per test pair, one column per method."""
    with loaded(training, edges, **options) as project:
        project.predict(methods, test=pd.DataFrame(test, columns=RATINGS), segment="all")
        rows = project.sql("select * from predictions")
    return rows.pivot(index=["user_id", "item_id"], columns="method", values="prediction").sort_index()


def rmse(predictions):
    return math.sqrt(fmean((predictions[user, item] - rating) ** 2 for user, item, rating in TEST))


@contextmanager
def context_on(ratings, edges=None, networks=()):
    with loaded(ratings, edges) as project, project._database.open() as engine, stage(engine) as scope:
        found = obtain_networks(scope, [NETWORKS[name] for name in networks], NetworkSettings())
        yield scope, Context(Known(scope, STORED), Dataset.read(engine), found, EvidenceSettings())


def rows(scope, text):
    return scope.engine.table(Query("test", text)).rows


def users_of_item(scope, users, item):
    return scope.table(Query("wanted", f"select range::int as user_key, {item} as item_key from range({users})"))


def offsets(ratings, mean):
    """The offsets in rating units: three rounds, items first."""
    users, items = defaultdict(float), defaultdict(float)
    for _ in range(3):
        for item in {item for _, item, _ in ratings}:
            gaps = [rating - mean - users[user] for user, rated, rating in ratings if rated == item]
            items[item] = sum(gaps) / (len(gaps) + 3)
        for user in {user for user, _, _ in ratings}:
            gaps = [rating - mean - items[item] for rater, item, rating in ratings if rater == user]
            users[user] = sum(gaps) / (len(gaps) + 5)
    return users, items


@pytest.fixture(scope="module", autouse=True)
def two_inner_folds():
    """Keeps the tests quick."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blend, "FEWEST_FOLDS", 2)
        yield


@pytest.fixture(scope="module")
def usual():
    return predicted("biases,blend,blend@trust,blend@signed")


def test_biases_match_plain_python(usual):
    users, items = offsets(TRAINING, MEAN)
    expected = {(user, item): min(5, max(1, MEAN + users[user] + items[item])) for user, item, _ in TEST}
    assert usual["biases"].to_dict() == pytest.approx(expected, abs=1e-9)


def test_blend_is_the_ridge_regression_of_its_inner_folds(monkeypatch):
    folds, terms_of = [], blend.Terms.of

    def recorded(self, scope, context, targets):
        terms = terms_of(self, scope, context, targets)
        folds.append({row[:2]: row[2:] for row in rows(scope, f"from {terms}")})
        return terms

    monkeypatch.setattr(blend.Terms, "of", recorded)
    with context_on(TRAINING) as (scope, context):
        ratings = rows(scope, f"select user_key, item_key, rating from {STORED}")
        predictions = blend.METHOD.fit(scope, context).formula(scope, context, users_of_item(scope, 500, 1)).given
        answers = {row[:2]: row[2] for row in rows(scope, f"from {predictions}")}

    *inner, final = folds
    assert sorted(pair for fold in inner for pair in fold) == sorted(row[:2] for row in ratings)
    examples, outcomes = [], []
    for fold in inner:
        rest = [row for row in ratings if row[:2] not in fold]
        users, items = offsets(rest, MEAN)
        for user, item, rating in set(ratings) - set(rest):
            examples.append(fold[user, item][1])
            outcomes.append((rating - MEAN - users[user] - items[item]) / UNIT)
    # Ridge as plain least squares, with one made-up example per term.
    penalties = np.diag(np.sqrt(300 * (np.square(examples).sum(axis=0) + 1) / len(examples)))
    weights = np.linalg.lstsq(np.vstack([examples, penalties]), outcomes + [0] * len(penalties), rcond=None)[0]
    users, items = offsets(ratings, MEAN)
    expected = {(u, i): MEAN + users[u] + items[i] + UNIT * (weights @ terms) for (u, i), (_, terms) in final.items()}
    assert answers == pytest.approx(expected, abs=1e-8)


def test_evidence_from_other_raters_matches_plain_python():
    with context_on(TRAINING, SIGNED, ["signed"]) as (scope, context):
        terms = blend.Terms(scope, context, NETWORKS["signed"])
        found = terms.from_other_raters(scope, context, users_of_item(scope, 60, 1))
        ratings = rows(scope, f"select user_key, item_key, rating from {STORED}")
        edges = {row[:2]: row[2] for row in rows(scope, "select source_key, target_key, weight from _store.edges")}
        columns = {"user_neighbours": "by_overlap", "followers": "by_distrusting", "reached": "score_2"}
        answers = {
            name: dict(rows(scope, f"select user_key, coalesce({column}, 0) from {found[name]}"))
            for name, column in columns.items()
        }

    users, items = offsets(ratings, MEAN)
    residuals = {user: (rating - MEAN - users[user] - items[1]) / UNIT for user, item, rating in ratings if item == 1}
    rated = {user: {item for rater, item, _ in ratings if rater == user} for user in [*range(60), *residuals]}
    weightings = {
        "user_neighbours": (lambda a, u: len(rated[a] & rated[u]) / (len(rated[a]) * len(rated[u]) or 1) ** 0.5, 1),
        "followers": (lambda a, u: edges.get((u, a)) == -1, 2),
        "reached": (lambda a, u: edges.get((a, u)) == -1, 2),
    }
    for name, (weight, shrinkage) in weightings.items():
        for user in range(60):
            weights = {rater: weight(user, rater) for rater in residuals if rater != user}
            expected = sum(weights[rater] * residuals[rater] for rater in weights) / (sum(weights.values()) + shrinkage)
            assert answers[name].get(user, 0) == pytest.approx(expected, abs=1e-9), (name, user)


def test_every_pair_gets_a_prediction(usual):
    assert len(usual) == len(TEST)
    assert usual.notna().all(axis=None)


def test_trust_and_then_distrust_find_the_planted_camps(usual):
    assert rmse(usual["blend@signed"]) + 0.03 < rmse(usual["blend@trust"]) < rmse(usual["blend"]) - 0.03


def test_hidden_ratings_never_reach_a_prediction(usual):
    # Even which other pairs are hidden makes no difference.
    changed = predicted("biases,blend@signed", test=[(user, item, 6 - rating) for user, item, rating in TEST[100:]])
    pd.testing.assert_frame_equal(changed, usual.loc[changed.index, changed.columns], rtol=0, atol=1e-9)


def test_a_test_pair_that_was_also_loaded_stays_hidden(usual):
    assert np.allclose(predicted("blend", TRAINING + TEST, edges=None)["blend"], usual["blend"], rtol=0, atol=1e-9)


def test_blend_on_trust_ignores_distrust(usual):
    trust_alone = predicted("blend@trust", edges=[edge for edge in SIGNED if edge[2] > 0])
    assert np.allclose(trust_alone["blend@trust"], usual["blend@trust"], rtol=0, atol=1e-9)


def test_fits_share_their_neighbours_only_within_a_fold(monkeypatch, caplog):
    def run():
        caplog.clear()
        with loaded(TRAINING, SIGNED) as project, caplog.at_level("DEBUG", "trustrec"):
            scores = project.predict(methods="blend,blend@direct", split="kfold:2", segment="all")
        return list(scores.rmse), caplog.text.count("-- methods/models/blend/neighbours:")

    shared, steps = run()
    monkeypatch.setattr(memo, "MOST_ROWS", 0)
    assert run() == (pytest.approx(shared, abs=1e-12), 2 * steps)


def test_row_order_and_threads_do_not_matter(usual):
    again = predicted("blend@signed", TRAINING[::-1], TEST[::-1], SIGNED[::-1], threads=2)
    assert np.allclose(again["blend@signed"], usual["blend@signed"], rtol=0, atol=1e-9)


@pytest.mark.parametrize("top", [1, 100])
def test_predictions_follow_the_scale(usual, top):
    training, test = ([(u, i, (r - 1) / 4 * top) for u, i, r in ratings] for ratings in (TRAINING, TEST))
    scaled = predicted("biases,blend", training, test, None, scale=f"0:{top}")
    assert np.allclose(1 + 4 * scaled / top, usual[scaled.columns], rtol=0, atol=1e-9)


@pytest.mark.parametrize("training", [[("a", "x", 2.1)], [(u, i, 2.1) for u in "abc" for i in "xy"]])
def test_ratings_without_variance_predict_themselves(training):
    answers = predicted(
        "biases,blend@direct", training, [("a", "z", 5), ("d", "x", 1)], [("a", "b", 1), ("b", "a", -1)]
    )
    assert np.allclose(answers, 2.1)


def test_one_outlier_among_few_ratings_does_not_throw_blend_off():
    training = [("a", "x", 100), ("a", "y", 99.9), ("b", "x", 100), ("c", "y", 0)]
    answers = predicted("biases,blend", training, [("b", "y", 50), ("c", "x", 50)], None, scale="0:100")
    assert np.allclose(answers["blend"], answers["biases"], atol=10)


def test_without_known_ratings_the_middle_of_the_scale_is_predicted():
    with loaded([("a", "x", 5)]) as project:
        assert list(project.predict("biases,blend", split="kfold:2", segment="all").mae) == [2, 2]


def test_fits_serve_many_calls_side_by_side_and_leave_nothing_behind():
    with context_on(TRAINING, SIGNED, ["trust"]) as (scope, context):
        many = users_of_item(scope, 50, 2)
        few, half = (
            Query("few", f"from {many} where user_key = 7"),
            Query("half", f"from {STORED} where item_key % 2 = 0"),
        )
        scratch = "select table_name from information_schema.tables where table_catalog = 'temp'"
        before = set(rows(scope, scratch))
        with Scope(scope.engine) as owner:
            fit = replace(blend.METHOD, network=NETWORKS["trust"]).fit(owner, context)
            (first,) = rows(scope, f"from {fit.formula(owner, context, many).given} where user_key = 7")
            with Scope(scope.engine) as other:
                biases.METHOD.fit(other, replace(context, known=Known(other, half)))
                answers = fit.formula(scope, context, few).given
        assert rows(scope, f"from {answers}") == [pytest.approx(first)]
        assert set(rows(scope, scratch)) == before | {(answers,)}


def test_size_rule(monkeypatch):
    # Item x has four raters and y has two, which makes 16 + 4 pairs of users; the users make 10 pairs of items.
    ratings = [(user, "x", 1) for user in "abcd"] + [("a", "y", 4), ("b", "y", 5)]
    with context_on(ratings) as (scope, context):

        def similar_users():
            terms = blend.Terms(scope, context, None)
            return (
                len(rows(scope, f"from {terms.similarities('user')}")) if "user" in terms.compared else terms.compared
            )

        assert similar_users() == 6
        monkeypatch.setattr(blend, "SIMILARITY_PAIRS", 19)
        assert similar_users() == 1
        monkeypatch.setattr(blend, "MOST_PAIRS", 19)
        assert similar_users() == ["item"]


def test_large_data_learn_from_one_inner_fold_without_neighbours(monkeypatch, usual):
    monkeypatch.setattr(blend, "EXAMPLES", 325)
    monkeypatch.setattr(blend, "MOST_PAIRS", 0)
    assert rmse(predicted("blend@signed")["blend@signed"]) < rmse(usual["biases"]) - 0.03


def test_leave_one_out_is_refused():
    with loaded(TRAINING) as project, pytest.raises(TrustrecError, match="leave-one-out"):
        project.predict("blend")


@pytest.mark.slow
def test_filmtrust_beats_the_published_trustsvd(real_data, monkeypatch):
    monkeypatch.setattr(blend, "FEWEST_FOLDS", DEFAULT_FOLDS)
    with Trustrec(":memory:") as project:
        project.load(real_data("filmtrust/ratings.txt"), real_data("filmtrust/trust.txt"))
        result = project.predict("blend@trust", split="kfold:5", segment="all", predictions=False).iloc[0]
    assert result.coverage == 1
    assert result.mae < 0.599
    assert result.rmse < 0.782
