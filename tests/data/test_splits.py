"""Which ratings a split hides, and that nothing hidden reaches a prediction."""

import random
from datetime import datetime, timedelta

import pandas as pd
import pytest
import reference
from pytest import approx
from random_data import (
    SCALE,
    assert_same,
    expected_predictions,
    keyed,
    loaded,
    predicted,
    query,
    random_edges,
    random_ratings,
    rating_frame,
)

from trustrec import Trustrec, TrustrecError

# Between them they use every mean, the similarity, earned trust and both kinds of network.
METHODS = ["global_mean", "user_mean", "item_mean", "cf", "profile_trust_cf", "reverse_cf@direct", "split_cf@signed"]
RATINGS, EDGES = random_ratings(0), random_edges(0, edges=140)
CUT = datetime(2003, 1, 15)


def folds(project, split, seed=0):
    """{(user, item): fold} of the hidden ratings."""
    run = project.predict("top_rating", split=split, seed=seed, segment="all").run_id.item()
    return keyed(query(project, "select user_id, item_id, fold from predictions where run_id = $run", run=run), 2)


def run_of(project, methods=METHODS, **options):
    return predicted(project, project.predict(methods, segment="all", **options))


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES) as project:
        yield project


@pytest.fixture(scope="module")
def grid():
    """Consecutive ids are where a weak hash shows."""
    with loaded({(str(user), str(item)): 3 for user in range(150) for item in range(150)}) as project:
        yield project


def test_kfold_hides_each_rating_once_and_knows_the_other_folds(project):
    fold_of = folds(project, "kfold:3", seed=4)
    assert fold_of.keys() == RATINGS.keys()
    expected = {}
    for fold in range(3):
        hidden = {pair for pair in fold_of if fold_of[pair] == fold}
        expected |= expected_predictions(METHODS, RATINGS, EDGES, hidden=hidden)
    assert_same(run_of(project, split="kfold:3", seed=4), expected)


def test_a_fold_may_be_empty():
    ratings = {("a", "x"): 1, ("a", "y"): 2, ("b", "x"): 4}
    assert folds(loaded(ratings), "kfold:5").keys() == ratings.keys()


def test_a_random_split_depends_on_the_seed_and_the_pair_alone(project):
    shuffled = dict(random.Random(0).sample(sorted(RATINGS.items()), len(RATINGS) - 20))
    other = loaded({(f"other {user}", f"other {item}"): 1 for user, item in RATINGS}, threads=1)
    other.load(rating_frame(shuffled), scale=SCALE)
    for split in ("holdout:0.4", "kfold:2"):
        first = folds(project, split, seed=1)
        assert folds(other, split, seed=1) == {pair: fold for pair, fold in first.items() if pair in shuffled}


def test_holdout_hides_its_share_and_seeds_are_independent(grid):
    first, second = (folds(grid, "holdout:0.2", seed).keys() for seed in (0, 1))
    assert (len(first) / 150**2, len(second) / 150**2) == approx((0.2, 0.2), abs=0.01)
    assert len(first & second) / 150**2 == approx(0.2 * 0.2, abs=0.005)


def test_folds_are_as_even_as_chance_for_users_and_for_items(grid):
    frame = pd.Series(folds(grid, "kfold:5")).rename_axis(["user", "item"]).reset_index(name="fold")
    for side in ("user", "item"):
        chi_squared = ((pd.crosstab(frame[side], frame.fold) - 30) ** 2 / 30).to_numpy().sum()
        # 600 degrees of freedom, so a standard deviation of 35.
        assert chi_squared == approx(600, abs=120)
    square = frame.pivot(index="user", columns="item", values="fold").to_numpy()
    assert (square == square.T).mean() == approx(0.2 + 0.8 / 150, abs=0.015)


def test_changing_all_held_out_ratings_changes_no_prediction(project):
    before = run_of(project, split="holdout:0.3")
    changed = RATINGS | {(user, item): RATINGS[user, item] % 5 + 1 for _, user, item in before}
    assert_same(run_of(loaded(changed, EDGES), split="holdout:0.3"), before)


def test_a_test_file_is_hidden_and_its_pairs_leave_the_training_data(project, tmp_path, caplog):
    shared = {pair: RATINGS[pair] % 5 + 1 for pair in sorted(RATINGS)[::9]}
    unseen = {("stranger", "i1"): 2, ("u1", "novelty"): 3, ("stranger", "novelty"): 4}
    test = shared | unseen | {(f"u{n}", "lonely"): 5 for n in range(1, 30)}
    rating_frame(test).to_csv(tmp_path / "test.csv", index=False)
    data = "select (select count(*) from users), (select count(*) from items), count(*), sum(rating) from ratings"
    before = query(project, data)

    with caplog.at_level("INFO", "trustrec"):
        results = project.predict(METHODS, test=tmp_path / "test.csv", segment="all")

    assert_same(predicted(project, results), expected_predictions(METHODS, RATINGS, EDGES, hidden=test))
    scored = "select distinct user_id, item_id, rating from predictions where run_id = $run"
    assert keyed(query(project, scored, run=int(results.run_id[0])), 2) == test
    assert f"{len(shared)} test pairs are also among the loaded ratings" in caplog.text
    assert query(project, data) == before


def test_test_files_are_told_apart_by_content(project):
    test = {("u1", "i1"): 2, ("u2", "i1"): 3}
    for ratings in (test, dict(reversed(test.items())), test | {("u2", "i1"): 4}):
        project.predict("top_rating", test=rating_frame(ratings), segment="all")
    changed, reordered, first = query(project, "select test_fingerprint from runs order by run_id desc limit 3")
    assert first == reordered != changed


def test_of_repeats_in_a_test_file_the_latest_counts(project, tmp_path):
    (tmp_path / "test.csv").write_text(
        "user,item,rating,time\nu1,i1,1,2003-02-01\nu1,i1,2,2003-01-01\nu2,i1,3,2003-01-01\nu2,i1,4,2003-01-01\n"
    )
    run = project.predict("top_rating", test=tmp_path / "test.csv", segment="all").run_id.item()
    scored = "select user_id, rating from predictions where run_id = $run order by all"
    assert query(project, scored, run=run) == [("u1", 1), ("u2", 4)]


def timed_world(undated):
    """Many edges are stated more than once, on both sides of the cut, and one late weight dwarfs the others."""
    draw = random.Random(1)

    def some_time():
        return CUT + timedelta(days=draw.randint(-6, 2))

    times = {pair: some_time() for pair in RATINGS}
    statements = [(*pair, 2 * w, some_time()) for pair, w in EDGES.items()]
    statements += [(*pair, draw.choice([-1, 0, 1]), some_time()) for pair in list(EDGES)[::2]]
    statements += [("u1", "u2", 50, CUT), *((f"u{n}", "u0", 1, None) for n in range(1, undated + 1))]
    project = Trustrec(":memory:")
    edges = pd.DataFrame(statements, columns=["source", "target", "weight", "time"])
    project.load(rating_frame(RATINGS, times), edges, scale=SCALE)
    return project, {pair for pair in times if times[pair] >= CUT}, statements


@pytest.mark.parametrize("undated", [0, 12])
def test_a_time_split_knows_only_what_was_stated_before_the_cut(undated):
    project, hidden, statements = timed_world(undated)
    project.propagate(2, "signed,moletrust")
    stored = query(project, "select * from propagated order by all")
    methods = [*METHODS, "trust_mean@moletrust"]
    found = run_of(project, methods, split="time:2003-01-15", undated_edges_known=bool(undated))
    edges = reference.resolve_edges(statements, before=CUT)
    assert_same(found, expected_predictions(methods, RATINGS, edges, hidden=hidden))
    assert query(project, "select * from propagated order by all") == stored


@pytest.mark.usefixtures("flags")
def test_undated_edges_stop_a_time_split_only_for_methods_that_use_edges():
    project, hidden, _ = timed_world(undated=3)
    with pytest.raises(TrustrecError, match=r"3 edges have no time.*--undated-edges-known"):
        project.predict("trust_cf@direct", split="time:2003-01-15")
    assert folds(project, "time:2003-01-15").keys() == hidden
    assert folds(project, "time:2003-01-15T02:00+02:00").keys() == hidden
    with pytest.raises(TrustrecError, match="run from 2003-01-09 00:00:00 to 2003-01-17"):
        folds(project, "time:2004-01-01")


def test_a_cut_before_every_edge_leaves_the_networks_empty():
    project = Trustrec(":memory:")
    times = {("a", "x"): CUT, ("a", "y"): CUT - timedelta(1), ("b", "x"): CUT - timedelta(1)}
    edges = pd.DataFrame({"source": ["a"], "target": ["b"], "weight": [1], "time": [CUT]})
    project.load(rating_frame(dict.fromkeys(times, 3), times), edges, scale=SCALE)
    methods = [f"trust_mean@{network}" for network in reference.NETWORKS]
    assert run_of(project, methods, split="time:2003-01-15") == {(method, "a", "x"): None for method in methods}
