"""What `learned` promises of its lists: blocks, filters, reasons, and the same answer however it is worked out."""

import json
import random

import pandas as pd
import pytest
from loading import refusal
from random_data import SCALE, assert_same, edge_frame, loaded, random_edges, random_ratings, rating_frame, rows
from reference.data import by_first, by_second
from reference.rankers import vote
from tastes import EDGES, EVERY_ITEM, FAKES, RATINGS, TIMES, fitted, scores_of

from trustrec import Trustrec
from trustrec.methods import listing
from trustrec.methods.rankers.learned import catalogue
from trustrec.methods.rankers.learned import fit as learned
from trustrec.networks.registry import NETWORKS

FANS = by_second({pair: rating for pair, rating in RATINGS.items() if rating >= 3})
SOME = ["u0", "u1", "u2", "u100", "fake1", "silent"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with fitted(tmp_path_factory.mktemp("learned")) as project:
        yield project


@pytest.fixture(scope="module")
def whole(project):
    """Every item that each of some users may get."""
    return project.recommend(SOME, EVERY_ITEM)


def pairs(*given):
    return pd.DataFrame(given, columns=["user_id", "item_id"])


@pytest.fixture(scope="module")
def blocked_later(tmp_path_factory):
    """After the fit, u1 blocks its topic's fans, though its friend trusts them all."""
    with fitted(tmp_path_factory.mktemp("blocks")) as project:
        others = [f"u{n}" for n in range(9, 100, 8)]
        edges = {("u1", "u2"): 1} | {("u2", other): 1 for other in others} | {("u1", other): -1 for other in others}
        project.load(trust=edge_frame(edges), append=True)
        yield project, {other for other, weight in by_first(EDGES | edges)["u1"].items() if weight < 0}


@pytest.mark.parametrize("network", NETWORKS)
def test_the_blocked_have_no_say_on_any_network(blocked_later, monkeypatch, network):
    (project, blocked), method = blocked_later, f"learned@{network}"
    # The promises hold for any weights, so those of one fit serve every network.
    monkeypatch.setattr(
        "trustrec.methods.fits.serving.stored_fit",
        lambda engine, *_: stored_learnt(engine, "learned@direct" if network == "direct" else "learned@signed"),
    )
    lists = project.recommend("u1", EVERY_ITEM, method=method).set_index("item_id")
    allowed = {item for item, fans in FANS.items() if fans.keys() - blocked - {*FAKES} and ("u1", item) not in RATINGS}
    assert set(lists.index) == allowed and "own9" not in allowed
    item = max(sorted(allowed), key=lambda item: len(FANS[item].keys() & blocked))
    parts = project.explain("u1", item, method=method)
    assert set(parts.part[parts.rater_id.isin(blocked)]) <= {"blocked"}
    assert "co-rater" in set(parts.part) and (parts.contribution[parts.part == "blocked"] <= 0).all()


def stored_learnt(engine, method):
    (stored,) = (fit for fit in engine.records("_store.fits") if fit["method"] == method)
    return learned.Learnt(json.loads(stored["tables"]), json.loads(stored["facts"]))


def test_a_fit_that_saw_no_block_keeps_the_promises():
    with loaded(RATINGS, {edge: weight for edge, weight in EDGES.items() if weight > 0}, threads=1) as project:
        project.fit()
        assert project.recommend("u1", candidates=["own9"]).co_raters[0] == 1
        project.load(trust=edge_frame({("u1", "u9"): -1}), append=True)
        assert project.recommend("u1", candidates=["own9"]).empty
        assert project.explain("u1", "own9", method="learned@direct").rater_id.isna().all()


@pytest.mark.parametrize("method", ["learned@direct", "learned@signed", "mixed@direct", "mixed@signed", "mixed"])
def test_the_reasons_add_up_to_the_listed_score(project, method):
    lists = project.recommend(["u0", "u100", "silent"], 40, method=method)
    for row in lists.iloc[[0, 39, 40, 80]].itertuples():
        parts = project.explain(row.user_id, row.item_id, method=method)
        assert parts.contribution.sum() == pytest.approx(row.score, abs=1e-5)
        assert parts.score[0] == pytest.approx(row.score, abs=1e-5)
        assert all(
            (rater, row.item_id) in RATINGS for rater in parts.rater_id[parts.part.isin(["co-rater", "trusted"])]
        )
        assert all((row.user_id, item) in RATINGS for item in parts.own_item_id.dropna())


def test_a_long_list_holds_every_unrated_item_that_somebody_who_counts_likes(whole):
    for user, own in whole.groupby("user_id"):
        stated = by_first(EDGES).get(user, {})
        counting = {rater for rater, _ in RATINGS if stated.get(rater, 0) > 0 or rater not in [*stated, *FAKES]}
        assert set(own.item_id) == {
            i for i, fans in FANS.items() if fans.keys() & counting and (user, i) not in RATINGS
        }
        assert rows(own[["score", "item_id"]]) == sorted(rows(own[["score", "item_id"]]), key=lambda r: (-r[0], r[1]))
        assert list(own["rank"]) == list(range(1, len(own) + 1))


def test_filters_apply_before_the_candidates_are_picked_and_change_no_score(project, whole):
    scores, last = scores_of(whole), whole.groupby("user_id").tail(3)
    own = last[["user_id", "item_id"]]
    assert_same(scores_of(project.recommend(SOME, candidates=own)), scores_of(last), 1e-5)
    assert_same(scores_of(project.recommend(SOME, exclude=whole.drop(last.index)[[*own]])), scores_of(last), 1e-5)
    items = list(last.item_id[:6])
    found = project.recommend(SOME, candidates=items, exclude=items[:1])
    assert_same(scores_of(found), {pair: s for pair, s in scores.items() if pair[1] in items[1:]}, 1e-5)
    assert project.recommend(SOME, candidates=["no such item"]).empty


def test_several_users_get_their_own_lists(project):
    everybody = project.recommend(all=True, n=3)
    assert rows(project.recommend([*SOME, "u1"], 3)) == rows(everybody[everybody.user_id.isin(SOME)])
    assert list(project.recommend(["u1"], 3)) == list(everybody)
    assert project.recommend([]).empty
    assert "Unknown user 'zoe'" in refusal(project.recommend, ["u1", "zoe"])


@pytest.mark.parametrize("method", [None, "mixed@direct", "item_mean"])
def test_unknown_users_get_the_popular_list_under_their_own_filters(project, method):
    votes = {i: sum(vote(own[u], SCALE) for u in own.keys() - {*FAKES}) for i, own in by_second(RATINGS).items()}
    popular = sorted(votes, key=lambda item: (-votes[item], item))

    def lists(users, **filters):
        found = project.recommend(users, 3, allow_unknown=True, method=method, **filters)
        return {user: list(own.item_id) for user, own in found.groupby("user_id")}

    own = list(project.recommend("u1", 3, method=method).item_id)
    found = lists(["zoe", "u1", "yan"], exclude=pairs(("zoe", popular[0]), ("somebody else", popular[1])))
    assert found == {"u1": own, "yan": popular[:3], "zoe": popular[1:4]}
    found = lists(["zoe", "yan", "xi"], candidates=pairs(("zoe", "i9"), ("zoe", "spam"), ("yan", "i17")))
    assert found == {"yan": ["i17"], "zoe": ["i9"]}
    assert list(project.recommend("zoe", 3, allow_unknown=True, method=method).item_id) == popular[:3]


def test_lists_do_not_depend_on_row_order_keys_threads_or_batches(project, monkeypatch):
    expected = project.recommend(all=True, method="learned@signed")
    monkeypatch.setattr(listing, "BATCH_ROWS", 300_000)
    monkeypatch.setattr(catalogue, "PAIRS_PER_PART", 20_000)
    ratings = rating_frame(RATINGS, TIMES).sample(frac=1, random_state=0)
    with Trustrec(":memory:", threads=3) as other:
        other.load(ratings[:100], scale=SCALE)  # so that the keys differ too
        other.load(ratings[100:], edge_frame(EDGES).sample(frac=1, random_state=0), append=True)
        pd.testing.assert_frame_equal(other.recommend(all=True, method="learned@signed"), expected, atol=2e-5)


@pytest.mark.parametrize("kind", ["ratings", "events"])
def test_nothing_hidden_reaches_a_fit(kind):
    """The hidden ratings change their items, values, counts and times, and stay each user's newest."""
    draw, ratings = random.Random(0), rating_frame(RATINGS, TIMES)
    users, items = sorted(by_first(RATINGS)), sorted(FANS)

    def lists(values, day):
        unrated = [(user, draw.choice([item for item in items if (user, item) not in RATINGS])) for user in users]
        hidden = pairs(*unrated).assign(rating=draw.choices(values, k=len(users)), time=pd.Timestamp(day))
        data = pd.concat([ratings, hidden]).rename(columns={"rating": "count"} if kind == "events" else {})
        with Trustrec(":memory:", threads=1) as project:
            project.load(**{kind: data}, trust=edge_frame(EDGES))
            project.predict("learned@direct", top=10, split="last:1")
            return rows(project.sql("select user_id, rank, item_id, score from lists order by all"))

    first = lists([4], "2021-01-01")
    assert first == lists([5] if kind == "ratings" else [5, 500], "2024-01-01") and len(first) == 10 * len(users)


@pytest.mark.parametrize("network", ["", "@direct", "@signed"])
def test_tiny_data_gets_the_lists_of_mixed(caplog, network):
    caplog.set_level("INFO", "trustrec")
    with loaded(random_ratings(1), random_edges(1), threads=1) as project:
        expected = rows(project.recommend(all=True, method=f"mixed{network}"))
        assert rows(project.recommend(all=True, method=f"learned{network}")) == expected
        assert f"too few likes to fit learned{network}, so it gives the lists of mixed{network}." in caplog.text
        project.fit(f"learned{network}")
        assert rows(project.recommend(all=True, method=f"learned{network}")) == expected
