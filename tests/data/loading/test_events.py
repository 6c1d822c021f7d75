"""Likes, plays and clicks."""

from datetime import datetime

import pytest
from loading import (
    INPUTS,
    frame,
    fresh,
    load,
    refusal,
    select,
)

from trustrec import Trustrec

RATINGS = INPUTS / "ratings.csv"


def counts(engine):
    return select(engine, "select user_id, item_id, rating, events from ratings order by all")


def test_play_counts(engine):
    summary = load(engine, events=INPUTS / "events_plays.dat")
    assert summary.dataset.events and "Loaded 10,417 events in 10 pairs of 6 users and 5 items." in str(summary)
    assert counts(engine)[:2] == [("1", "11", 1, 9000), ("1", "12", 1, 40)]


@pytest.mark.parametrize(("name", "pairs", "events"), [("pairs", 5, 5), ("ones", 6, 6), ("clicks", 4, 5)])
def test_ratings_without_values_are_events(engine, name, pairs, events):
    path = INPUTS / f"events_{name}.csv"
    said, unsaid = load(engine, events=path), load(engine, path)
    assert said.dataset == unsaid.dataset and said.dataset.events
    assert select(engine, "select count(*), sum(events) from ratings") == [(pairs, events)]
    assert "as events" in str(unsaid) and "as events" not in str(said)


def test_repeats_add_up_from_the_first_time_and_zero_is_no_event(engine):
    rows = [("a", "x", 2, "2021-01-01"), ("a", "x", 3, "2020-01-01"), ("a", "y", 0, "2020-01-01")]
    assert "dropped 1 zero count" in str(load(engine, events=frame(rows, "user item plays time")))
    load(engine, frame([("a", "x"), ("b", "x")]), append=True)
    assert counts(engine) == [("a", "x", 1, 6), ("b", "x", 1, 1)]
    assert select(engine, "select rated_at from ratings where user_id = 'a'") == [(datetime(2020, 1, 1),)]


def test_ones_are_ratings_on_a_given_scale_or_among_ratings(engine):
    ones = INPUTS / "events_ones.csv"
    assert not load(engine, ones, scale="1:5").dataset.events
    load(engine, RATINGS)
    assert not load(engine, ones, append=True).dataset.events
    assert select(engine, "select count(*), count(events) from ratings") == [(15, 0)]


def test_ratings_and_events_never_mix(engine):
    pairs = INPUTS / "events_pairs.csv"
    assert "no column of ratings" in refusal(load, engine, pairs, scale="1:5")
    assert "no column of ratings" in refusal(load, engine, [RATINGS, pairs])
    assert "--ratings or --events" in refusal(load, engine, RATINGS, events=pairs)
    assert "goes with --ratings" in refusal(load, engine, events=pairs, scale="1:5")
    load(engine, RATINGS)
    assert "holds ratings" in refusal(load, engine, events=pairs, append=True)
    assert "no column of ratings" in refusal(load, engine, pairs, append=True)
    load(engine, events=pairs)
    assert "holds events" in refusal(load, engine, RATINGS, append=True)


def test_values_that_are_no_counts_are_refused(engine):
    assert "count 0.5" in refusal(load, engine, events=frame([("a", "x", 0.5)], "user item weight"))
    assert "holds no events" in refusal(load, engine, events=frame([("a", "x", 0)], "user item plays"))


def test_events_show_in_the_status_and_come_back_from_an_export(tmp_path, flags):
    with Trustrec(":memory:") as project:
        loaded = project.load(events=INPUTS / "events_plays.dat").dataset
        assert list(project.status().events) == [10_417]
        project.export("ratings", tmp_path / "plays.csv")
    assert load(fresh(), events=tmp_path / "plays.csv").dataset == loaded
    assert "--events" in refusal(load, fresh(), tmp_path / "plays.csv")


@pytest.mark.parametrize("header", ["user,item,stars,note", "user,item,review_score,plays"])
def test_low_ratings_become_likes_only_on_request(engine, tmp_path, header):
    path = tmp_path / "reviews.csv"
    path.write_text(f"{header}\na,x,1,1\na,y,5,1\nb,x,3,1\nb,y,4,1\nb,z,,1\n")
    message = refusal(load, engine, events=path)
    assert "as low as 1" in message and "--ratings" in message and "--events-columns" in message
    load(engine, events=path, events_from=message.split('"')[1])
    assert [row[:2] for row in counts(engine)] == [("a", "y"), ("b", "y"), ("b", "z")]
    assert load(engine, events=path, events_columns="user,item").dataset.ratings == 5
