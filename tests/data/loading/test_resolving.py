"""Which rows stand: repeats, appended rows, and the weights of edges."""

import random
import statistics
from datetime import datetime

import pytest
from loading import (
    CLEAN_EDGES,
    CLEAN_RATINGS,
    INPUTS,
    edge_frame,
    frame,
    load,
    select,
    stored_edges,
    stored_ratings,
    written,
)
from reference.data import by_first, by_second, resolve_edges, resolve_ratings, scale_of, step_of
from reference.rankers import widely_distrusted
from reference.segments import disagreement

from trustrec.data.loading import edges_before


def random_rows(draw, count, values, targets="u"):
    times = [None, *(datetime(2020, 1, day) for day in (1, 2, 3))]
    return [
        (f"u{draw.randrange(8)}", f"{targets}{draw.randrange(8)}", draw.choice(values), draw.choice(times))
        for _ in range(count)
    ]


def appended(earlier, new):
    """A new row without a time beats every earlier row."""
    undated = {row[:2] for row in new if row[3] is None}
    return [row for row in earlier if row[:2] not in undated] + new


@pytest.mark.parametrize("seed", range(6))
def test_random_data_is_stored_as_the_reference_resolves_it(engine, seed):
    draw = random.Random(seed)
    values = draw.choice([(1, 2, 3, 5), (0.5, 1, 4), (0.1, 0.2, 0.7), (0, 13.7, 100), (-2, 0, 1)])
    rated = random_rows(draw, 70, values, "i")
    stated, blocked = random_rows(draw, 50, (-4, -1, 0, 0.5, 2)), random_rows(draw, 10, (0, 1, 8))
    if seed % 2:
        load(engine, frame(rated[:30]), edge_frame(stated[:20]), edge_frame(blocked))
        load(engine, frame(rated[30:]), edge_frame(stated[20:]), append=True)
        rated, stated = appended(rated[:30], rated[30:]), appended(stated[:20], stated[20:])
    else:
        load(engine, frame(rated), edge_frame(stated), edge_frame(blocked))

    ratings, edges = resolve_ratings(rated), resolve_edges(stated, blocked)
    scale = scale_of(ratings)
    step = step_of(ratings, scale)
    assert stored_ratings(engine) == sorted((*pair, value) for pair, value in ratings.items())
    assert stored_edges(engine) == sorted((*pair, weight) for pair, weight in edges.items())
    assert select(engine, "select scale_min, scale_max, scale_step from _store.dataset")[0] == pytest.approx(
        (*scale, step)
    )

    cut = datetime(2020, 1, 3)
    known = edges_before(cut, keep_undated=True)
    early = f"select s.user_id, t.user_id, weight from {known}, _store.user_keys s, _store.user_keys t"
    found = select(engine, f"{early} where source_key = s.user_key and target_key = t.user_key")
    assert {row[:2]: row[2] for row in found} == resolve_edges(stated, blocked, before=cut)

    items, users = by_second(ratings), by_first(ratings)
    assert {row[0] for row in select(engine, "from items")} == set(items)
    for item, *facts in select(engine, "from items"):
        own = list(items[item].values())
        spread = statistics.stdev(own) if len(own) > 1 else None
        expected = [len(own), statistics.mean(own), statistics.pstdev(own), spread, disagreement(own, scale, step)]
        assert facts == pytest.approx(expected, abs=1e-9)
    shunned = widely_distrusted(edges, {*users, *(user for edge in edges for user in edge)})
    for user, *facts, is_shunned in select(engine, "from users"):
        assert is_shunned == (user in shunned)
        own = list(users.get(user, {}).values())
        degrees = [
            sum(pair[end] == user and sign * weight > 0 for pair, weight in edges.items())
            for end in (0, 1)
            for sign in (1, -1)
        ]
        spread = statistics.stdev(own) if len(own) > 1 else None
        assert facts == pytest.approx([len(own), statistics.mean(own) if own else None, spread, *degrees], abs=1e-9)


def test_repeats_far_apart_in_a_large_file_keep_the_last(engine, tmp_path):
    lines = (f"{number % 126_000},item-{number % 3},{number // 126_000}\n" for number in range(252_000))
    summary = load(engine, written(tmp_path, "".join(lines)), scale="0:1")
    assert "dropped 126,000 repeats" in str(summary)
    assert select(engine, "select count(*), min(rating) from ratings") == [(126_000, 1)]


def test_zero_is_a_rating_and_two_columns_are_trust(engine):
    data = load(engine, INPUTS / "zero_scale.csv", INPUTS / "trust_two_columns.txt").dataset
    assert (data.scale_min, data.scale_max) == (0, 1)
    assert stored_ratings(engine) == sorted((user, item, (rating - 1) / 4) for user, item, rating in CLEAN_RATINGS)
    assert stored_edges(engine) == [edge for edge in sorted(CLEAN_EDGES) if edge[2] > 0]


def test_an_appended_row_without_a_time_beats_earlier_rows(engine):
    load(
        engine,
        frame([("a", "x", 5, "2020-01-01"), ("b", "x", 2, "2020-01-01")]),
        edge_frame([("a", "b", 1, "2020-01-01")]),
    )
    summary = load(engine, frame([("a", "x", 1)]), edge_frame([("a", "b", -1)]), append=True)
    assert (stored_ratings(engine), stored_edges(engine)) == ([("a", "x", 1), ("b", "x", 2)], [("a", "b", -1)])
    assert str(summary).count("dropped 1 repeat (") == 2
    load(engine, frame([("a", "x", 3, "2019-01-01"), ("b", "x", 4, "2019-01-01")]), append=True)
    assert stored_ratings(engine) == [("a", "x", 3), ("b", "x", 2)]


def test_an_edge_without_a_weight_is_never_rescaled(engine):
    trust = [edge_frame([("a", "b", 100), ("a", "c", 50)]), edge_frame([("a", "d")])]
    load(engine, trust=trust, distrust=edge_frame([("b", "a")]))
    summary = load(engine, distrust=edge_frame([("c", "a", 4), ("d", "a", 1)]), append=True)
    assert [weight for *_, weight in stored_edges(engine)] == [1, 0.5, 1, -1, -1, -0.25]
    assert "weights divided by 100\n  the weights of distrust divided by 4" in str(summary)
