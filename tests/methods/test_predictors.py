"""Every predictor against the plain-Python reference, by every route that the evidence can take."""

import math
import random

import pytest
import reference
from random_data import (
    SCALE,
    assert_same,
    edge_frame,
    expected_predictions,
    loaded,
    predicted,
    random_edges,
    random_ratings,
    rating_frame,
)

from trustrec.db.duck import DuckEngine
from trustrec.evidence import assembler
from trustrec.methods import line_up
from trustrec.methods.registry import PREDICTORS, Registry

LINKED = [name for name in PREDICTORS if Registry().family(name).takes_network == "always"]
PLAIN = [name for name in PREDICTORS if name not in LINKED]


def on(*networks, predictors=LINKED):
    return [f"{predictor}@{network}" for network in networks for predictor in predictors]


def check(project, ratings, edges, methods, scale=SCALE, split=None, **settings):
    found = predicted(project, project.predict(methods, split=split, segment="all", **settings))
    hidden = {(user, item) for _, user, item in found} if split else None
    assert_same(found, expected_predictions(methods, ratings, edges, scale, hidden, **settings))
    return found


@pytest.fixture(autouse=True)
def planned(monkeypatch):
    """Small as the data is, it takes the routes of large data."""
    monkeypatch.setattr(assembler, "FEW_TARGETS", 0)


@pytest.fixture(scope="module")
def world():
    ratings, edges = random_ratings(0), random_edges(0, edges=140)
    with loaded(ratings, edges) as project:
        yield project, ratings, edges


def test_the_reference_has_every_predictor():
    assert set(PREDICTORS) == set(reference.PREDICTORS)


@pytest.mark.parametrize("few_targets", [0, 10**6])
@pytest.mark.parametrize("split", [None, "holdout:0.3"])
def test_every_method_together(world, monkeypatch, split, few_targets):
    monkeypatch.setattr(assembler, "FEW_TARGETS", few_targets)
    methods = PLAIN + on(*reference.NETWORKS)
    found = check(*world, methods, split=split, epsilon=1.5)
    assert {method for (method, _, _), value in found.items() if value is not None} == set(methods)


@pytest.mark.parametrize("method", PLAIN + on("direct", "signed"))
def test_each_predictor_alone(world, method):
    check(*world, [method], epsilon=1.5)


@pytest.mark.parametrize(
    "methods",
    [
        *(on(network, predictors=["nearest_mean", "trust_filtered_cf"]) for network in reference.NETWORKS[1:]),
        on("trust", "debugged", "signed", predictors=["trust_cf"]),
        on("direct", "moletrust", predictors=["trust_cf"]),
        ["cf", "distrust_filtered_cf@signed", "distrust_filtered_cf@direct"],
        ["profile_trust_cf", "trust_mean@direct"],
    ],
    ids=",".join,
)
def test_sets_that_need_only_some_raters(world, methods):
    check(*world, methods, split="holdout:0.3", horizon=3)


@pytest.mark.parametrize("split", [None, "holdout:0.3"])
@pytest.mark.parametrize(
    "settings",
    [
        {"horizon": 1, "centre": "overall", "threshold": 0.6, "epsilon": 0.5, "profile_threshold": 0.25},
        {"horizon": 4, "conflicts": "nearest", "threshold": 0.5, "mole_threshold": 0.3},
        {"horizon": 3, "decay": "exponential", "decay_rate": 0.4, "threshold": 0.16, "epsilon": 2},
    ],
    ids=str,
)
def test_settings(settings, split):
    ratings, edges = random_ratings(str(settings)), random_edges(str(settings))
    some = ["nearest_mean", "ensemble_cf", "net_trust_cf", "penalty_mean"]
    methods = PLAIN + on("direct", "debugged", "signed", "moletrust", predictors=some)
    check(loaded(ratings, edges), ratings, edges, methods, split=split, **settings)


@pytest.mark.parametrize("decay", reference.DECAYS)
def test_paths_of_many_hops(decay):
    ratings = random_ratings(1, users=45, items=40, counts=(1, 4))
    edges = {(f"u{n}", f"u{n + 1}"): 1 for n in range(44)} | {("u20", "u3"): -1, ("u10", "u12"): 0.5}
    methods = on("trust", "signed", "tidaltrust", predictors=["nearest_mean", "split_cf"])
    check(loaded(ratings, edges), ratings, edges, methods, horizon=60, decay=decay)


@pytest.mark.parametrize(("split", "centre"), [(None, "co-rated"), (None, "overall"), ("holdout:0.3", "co-rated")])
def test_direct_methods_on_popular_items_may_follow_edges(split, centre):
    """Users with few edges take the route by edges, and those with many the route by items."""
    ratings = random_ratings(2, users=70, items=6, counts=(1, 4, 5, 6))
    edges = random_edges(2, users=70, edges=150) | {(f"u{a}", f"u{b}"): 1 for a in range(4) for b in range(4, 60)}
    methods = [m for m in on("direct") if not m.startswith(("ensemble_cf", "distrust_filtered_cf"))]
    check(loaded(ratings, edges), ratings, edges, methods, split=split, centre=centre)


@pytest.mark.parametrize("stored", [True, False])
def test_more_sources_than_one_block_holds(stored):
    ratings = random_ratings(3, users=1300, items=60, counts=(0, 0, 0, 0, 1, 2, 3))
    edges = random_edges(3, users=1300, edges=4000)
    project = loaded(ratings, edges)
    project.propagate(3 if stored else 1)
    check(project, ratings, edges, ["nearest_mean@trust", "trust_mean@debugged", "gap_mean@signed"], horizon=3)


@pytest.mark.parametrize(("threads", "pairs", "split"), [(1, 3000, None), (4, 1000, "holdout:0.3")])
def test_batch_size_and_threads_do_not_matter(monkeypatch, threads, pairs, split):
    monkeypatch.setattr(DuckEngine, "pairs_per_batch", pairs)
    batches, on_scale = [], line_up.on_scale
    monkeypatch.setattr(line_up, "on_scale", lambda *given: batches.append(1) or on_scale(*given))
    ratings, edges = random_ratings(4), random_edges(4)
    methods = [*PLAIN, "trust_cf@direct", "nearest_mean@trust", "split_cf@signed", "trust_mean@tidaltrust"]
    check(loaded(ratings, edges, threads=threads), ratings, edges, methods, split=split)
    assert len(batches) > 2


@pytest.mark.parametrize("centre", ["co-rated", "overall"])
def test_changing_a_hidden_rating_leaves_its_prediction(centre):
    """The data is several separate copies of one world, and each copy has another rating changed."""
    ratings, edges = random_ratings(5, users=16, items=8), random_edges(5, users=16, edges=70)
    changed = random.Random(5).sample(sorted(ratings), 12)
    copies = [ratings | {pair: ratings[pair] % 5 + 1} for pair in changed] + [ratings]
    project = loaded(
        {(f"{u}/{n}", f"{i}/{n}"): r for n, copy in enumerate(copies) for (u, i), r in copy.items()},
        {(f"{a}/{n}", f"{b}/{n}"): w for n in range(len(copies)) for (a, b), w in edges.items()},
    )
    methods = [m for m in PLAIN + on("signed") if m != "global_mean"]
    found = predicted(project, project.predict(methods, segment="all", centre=centre))

    def predictions(copy_of):
        pairs = [(u, i, copy_of(n)) for n, (u, i) in enumerate(changed)]
        return {(m, u, i): found[m, f"{u}/{n}", f"{i}/{n}"] for m in methods for u, i, n in pairs}

    assert_same(predictions(lambda n: n), predictions(lambda n: len(changed)))


def test_changing_a_hidden_rating_leaves_its_global_mean():
    for rating in (1, 5):
        project = loaded({("a", "x"): rating, ("a", "y"): 2, ("b", "x"): 5})
        assert predicted(project, project.predict("global_mean", segment="all"))["global_mean", "a", "x"] == 3.5


@pytest.mark.parametrize(("split", "centre"), [(None, "co-rated"), ("holdout:0.5", "overall")])
def test_every_value_is_finite_before_clamping(world, monkeypatch, split, centre):
    values, on_scale = [], line_up.on_scale

    def watched(scope, dataset, scores, *rest):
        found = scope.engine.records(scores)
        values.extend(value for row in found for name, value in row.items() if name.startswith("score_"))
        return on_scale(scope, dataset, scores, *rest)

    monkeypatch.setattr(line_up, "on_scale", watched)
    world[0].predict(PLAIN + on("direct", "signed"), split=split, centre=centre, segment="all")
    numbers = [value for value in values if value is not None]
    assert all(map(math.isfinite, numbers))
    assert min(numbers) < SCALE[0] and max(numbers) > SCALE[1]


@pytest.mark.parametrize("split", [None, "holdout:0.2"])
@pytest.mark.parametrize("centre", ["co-rated", "overall"])
def test_pearson_on_a_fine_scale(centre, split):
    """Sums of squares cancel badly where ratings are large and barely vary, or vary in the hidden one alone."""
    palettes = [
        (99.9, 100),
        (99.7, 99.8, 99.9),
        (0, 0.1),
        (0, 0, 0, 0, 99.9),
        (0.1, 0.1, 0.1, 0.1, 0.2, 99.7),
        (33.3, 33.3, 33.3, 33.3, 0.7),
        (70.1,),
        [n / 10 for n in range(1001)],
    ]
    draw = random.Random(6)
    ratings = {
        (f"u{user}", f"i{item}"): draw.choice(palettes[user % len(palettes)])
        for user in range(56)
        for item in draw.sample(range(8), draw.randint(2, 8))
    }
    methods = ["cf", "cf_mean"]
    project = loaded(ratings, scale=(0, 100))
    found = predicted(project, project.predict(methods, split=split, segment="all", centre=centre))
    hidden = {(user, item) for _, user, item in found} if split else None
    assert_same(found, expected_predictions(methods, ratings, {}, (0, 100), hidden, centre=centre), 1e-5)


def test_a_scale_around_zero():
    ratings, edges = random_ratings(7, values=(-2, -1, 0, 0.5, 2)), random_edges(7)
    check(loaded(ratings, edges, scale=(-2, 2)), ratings, edges, PLAIN + on("signed"), scale=(-2, 2))


def test_nothing_is_stale_after_a_reload():
    ratings, edges = random_ratings(8), random_edges(8)
    methods = ["item_mean", "profile_trust_cf", "trust_cf@direct", "split_cf@signed", "trust_mean@moletrust"]
    project = loaded(ratings, edges)
    check(project, ratings, edges, methods)

    edges = random_edges(9, users=40)
    project.load(trust=edge_frame(edges))
    check(project, ratings, edges, methods)

    ratings = random_ratings(9, users=40, values=(0, 3, 10))
    project.load(rating_frame(ratings))
    check(project, ratings, edges, methods, scale=(0, 10))

    more_ratings, more_edges = random_ratings(10, users=8), random_edges(10, users=8, edges=20)
    project.load(rating_frame(more_ratings), edge_frame(more_edges), append=True)
    check(project, ratings | more_ratings, edges | more_edges, methods, scale=(0, 10))
