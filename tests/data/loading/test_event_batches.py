"""A night that runs twice counts its events once."""

import pytest
from loading import frame, fresh, load, select

FIRST = frame([("a", "x", "2020-01-01"), ("b", "x", "2020-01-01")], "user item time")
TODAY = frame([("a", "x", "2020-02-01"), ("a", "y", "2020-02-01"), ("a", "y", "2020-02-02")], "user item time")
ONCE = [("a", "x", 2), ("a", "y", 2), ("b", "x", 1)]


@pytest.fixture
def engine():
    load(engine := fresh(), events=FIRST)
    return engine


def counts(engine):
    return select(engine, "select user_id, item_id, events from ratings order by all")


def append(engine, events):
    return str(load(engine, events=events, append=True))


def test_the_same_batch_counts_once_in_any_order_and_after_others(engine):
    assert "before" not in append(engine, TODAY)
    append(engine, frame([("c", "x", "2020-02-03")], "user item time"))
    assert "not counted again" in append(engine, TODAY[::-1])
    assert counts(engine) == [*ONCE, ("c", "x", 1)]


def test_a_night_that_removes_and_appends_one_pair_can_run_again(engine):
    for _ in range(2):
        load(engine, events=frame([("a", "x")]), remove=True)
        append(engine, TODAY)
        assert counts(engine) == [("a", "x", 1), *ONCE[1:]]


def test_a_full_load_starts_afresh(engine):
    append(engine, TODAY)
    load(engine, events=FIRST)
    append(engine, TODAY)
    assert counts(engine) == ONCE


@pytest.mark.parametrize(("pairs", "count"), [(99, 2), (100, 1)])
def test_without_times_only_a_large_batch_is_taken_for_a_repeat(engine, pairs, count):
    for _ in range(2):
        append(engine, frame([("c", f"i{n}") for n in range(pairs)]))
    assert select(engine, "select distinct events from ratings where user_id = 'c'") == [(count,)]


def test_other_times_are_other_events_and_an_overlap_is_pointed_out(engine):
    assert "twice" not in append(engine, TODAY) + append(engine, TODAY.assign(time="2020-03-01"))
    assert counts(engine) == [("a", "x", 3), ("a", "y", 4), ("b", "x", 1)]
    assert "1 pair had an event at that very time" in append(engine, TODAY[:2])


def test_appending_to_nothing_says_so(engine):
    assert "nothing to append to" in append(fresh(), TODAY)
    assert "nothing to append to" not in append(engine, TODAY)
