"""What a load says of the rows that it read and dropped."""

import pytest
from loading import (
    INPUTS,
    frame,
    load,
    select,
    written,
)


def test_the_summary_says_what_was_read_and_dropped(engine, tmp_path):
    trust = written(tmp_path, "ann bo 1\nann bo 4\nann ann 9\nbo 7 0\nann 007 2\n7 bo -2\n")
    text = str(load(engine, INPUTS / "same_repeated.csv", trust, INPUTS / "blocks.csv"))
    for part in (
        "user = 'user', item = 'item', rating = 'rating'",
        "source = column 1, target = column 2, weight = column 3",
        "9 ratings by 5 users of 3 items, on a scale of 1 to 5 in steps of 0.5.\n  dropped 1 repeat",
        "1 trust and 2 distrust edges",
        "dropped 1 repeat (the latest is kept), 1 self-edge, 1 zero weight",
        "1 overlap",
        "weights divided by 4",
    ):
        assert part in text


def test_ids_that_look_alike_stay_apart_and_are_pointed_out(engine):
    summary = load(engine, frame([("Ann", "12", 1), ("ann", "12.0", 2), ("ann", "tea", 2)]))
    assert summary.dataset.ratings == 3
    assert "users 'Ann' and 'ann'" in str(summary) and "items '12' and '12.0'" in str(summary)
    assert "look alike" not in str(load(engine, frame([("Ann", "12", 1), ("Bo", "12", 2)])))


@pytest.mark.parametrize(
    ("name", "content"), [("value", "bo,jam,n/a"), ("short_row", "bo,jam"), ("not_finite", "bo,jam,inf")]
)
def test_skipped_rows_can_be_queried(engine, name, content):
    path = INPUTS / f"bad_{name}.csv"
    assert load(engine, path, skip_bad_rows=True).dataset.ratings == 8
    assert select(engine, "select list, source, line, content from rejected_rows") == [
        ("ratings", str(path), 5, content)
    ]


def test_the_summary_shows_doubtful_ids(engine, tmp_path):
    summary = str(load(engine, written(tmp_path, "Иван;7;4\nNULL;7;2\n".encode("cp1251"))))
    assert "if 'Èâàí' is garbled, load again with --encoding" in summary
    assert "NULL or NA counts as an id in 1 row" in summary


def test_the_summary_names_the_columns_left_out(engine):
    summary = load(engine, frame([("a", "x", 2, "Oslo"), ("b", "x", 3, "Rome")], "user item rating city"))
    assert "left out: city" in str(summary)
