"""`load --remove` leaves what a load of the remaining rows would give."""

import random

import pandas as pd
import pytest
from loading import edge_frame, frame, fresh, load, refusal, select, stored_edges, stored_ratings, written
from random_data import loaded, query, random_edges, random_ratings

from trustrec import Trustrec


def pairs(*texts, names="source target"):
    return frame([text.split() for text in texts], names)


def test_what_remains_is_as_if_it_had_been_loaded_alone():
    ratings, edges, draw = random_ratings(0), random_edges(0), random.Random(0)
    unrated, unfollowed = draw.sample(sorted(ratings), 30), draw.sample(sorted(edges), 20)
    left = [{pair: v for pair, v in held.items() if pair not in unrated + unfollowed} for held in (ratings, edges)]
    with loaded(ratings, edges) as project, loaded(*left) as expected:
        project.propagate()
        gone = frame([*unrated, unrated[0], ("nobody", "i1")]), edge_frame(unfollowed)
        said = str(project.load(*gone, remove=True))
        for relation in ("ratings", "edges", "users", "_store.dataset"):
            assert sorted(query(project, f"from {relation}")) == sorted(query(expected, f"from {relation}"))
        assert "Removed 30 ratings" in said and "passed over 1 pair " in said and "Removed 20 edges" in said
        assert query(project, "from networks") == []
        assert "Removed 0 ratings" in str(project.load(*gone, remove=True))


def test_removing_a_block_brings_back_the_follow_and_finds_a_negative_weight():
    engine = fresh()
    load(engine, trust=edge_frame([("a", "b", 1), ("a", "c", -1), ("a", "d", 1)]), distrust=pairs("a b", "c d"))
    load(engine, distrust=pairs("a b", "a c", "a d"), remove=True)
    assert stored_edges(engine) == [("a", "b", 1), ("a", "d", 1), ("c", "d", -1)]
    load(engine, trust=pairs("c d"), remove=True)
    assert ("c", "d", -1) in stored_edges(engine)


@pytest.mark.parametrize(("options", "stays"), [({}, []), ({"directed": True}, [("a", "b", 1)])])
def test_a_friendship_ends_both_ways_and_the_other_users_distrust_stays(options, stays):
    engine = fresh()
    load(engine, trust=edge_frame([("a", "b", 1), ("c", "d", 1), ("d", "c", -1)]), mutual=True)
    load(engine, trust=pairs("b a", "c d"), remove=True, **options)
    assert stored_edges(engine) == [*stays, ("d", "c", -1)]


def test_no_earlier_statement_comes_back_and_a_pair_can_be_added_again():
    engine = fresh()
    load(engine, trust=edge_frame([("a", "b", -1, "2020-01-01"), ("a", "b", 1, "2021-01-01"), ("b", "c", 1, None)]))
    load(engine, trust=pairs("a b"), remove=True)
    assert stored_edges(engine) == [("b", "c", 1)]
    load(engine, trust=edge_frame([("a", "b", 0.5, "2019-01-01")]), append=True)
    assert stored_edges(engine) == [("a", "b", 0.5), ("b", "c", 1)]


def test_all_events_of_a_pair_go_and_a_day_without_changes_is_fine(tmp_path):
    engine = fresh()
    load(engine, events=pairs("a x", "a x", "b x", "b x", names="user item"))
    load(engine, events=written(tmp_path, "user,item\n"), remove=True)
    load(engine, events=written(tmp_path, "x,a,7\n"), events_columns="user=2,item=1,count=3", remove=True)
    assert select(engine, "select user_id, events from ratings") == [("b", 2)]


def test_one_of_several_files_may_be_empty(tmp_path):
    engine = fresh()
    load(engine, frame([("a", "x", 1), ("b", "x", 5)]))
    load(engine, [written(tmp_path, "user,item\n"), pairs("a x", names="user item")], remove=True)
    assert stored_ratings(engine) == [("b", "x", 5)]


@pytest.mark.parametrize(
    ("column", "values", "is_refused"),
    [
        ("deleted_at", ["2024-01-01", "2024-01-02"], False),
        ("action", ["unrate", "unrate"], False),
        ("rating", [4, None], False),
        ("deleted_at", ["2024-01-01", None], True),
        ("action", ["rate", "unrate"], True),
    ],
)
def test_a_log_of_mixed_changes_is_refused(column, values, is_refused):
    engine = fresh()
    load(engine, frame([("a", "x", 1), ("b", "x", 5), ("c", "x", 3)]))
    changes = pd.DataFrame({"user": ["a", "b"], "item": "x", column: values})
    if is_refused:
        assert "sets some rows apart" in refusal(load, engine, changes, remove=True)
    else:
        load(engine, changes, remove=True)
    assert len(stored_ratings(engine)) == (3 if is_refused else 1)


def test_mistakes(tmp_path):
    assert "`append` does not apply" in refusal(load, fresh(), trust=pairs("a b"), remove=True, append=True)
    assert "no database" in refusal(Trustrec(tmp_path / "new.duckdb").load, trust=pairs("a b"), remove=True)
