"""The scale and its step, and the values that would stretch it."""

import pytest
from loading import (
    INPUTS,
    frame,
    load,
    refusal,
    select,
    stored_edges,
    written,
)

RATINGS = INPUTS / "ratings.csv"


@pytest.mark.parametrize(
    ("values", "options", "scale"),
    [
        ((0, 0.25, 0.875, 1), {}, (0, 1, 0.125)),
        ((1, 5), {}, (1, 5, 1)),
        ((0, 2, 5), {}, (0, 5, 1.25)),
        (range(21), {}, (0, 20, 1)),
        (range(22), {}, (0, 21, 5.25)),
        ((0.1, 0.3, 0.1 + 0.2, 0.4), {}, (0.1, 0.4, 0.1)),
        ((0, 1 / 3, 1), {}, (0, 1, 1 / 3)),
        ((3,), {}, (3, 3, 0)),
        ((2, 4), {"scale": "1:5"}, (1, 5, 1)),
        ((2, 4), {"scale": (-10, 10), "step": 0.1}, (-10, 10, 0.1)),
    ],
)
def test_scale_and_step(engine, values, options, scale):
    data = load(engine, frame([(f"u{n}", "x", value) for n, value in enumerate(values)]), **options).dataset
    assert (data.scale_min, data.scale_max, data.scale_step) == pytest.approx(scale)
    assert 0 <= select(engine, "select disagreement from items")[0][0] < 1


def test_a_given_scale_holds_for_appended_rows(engine):
    load(engine, RATINGS, scale="0:5")
    assert "outside the scale 0 to 5" in refusal(load, engine, frame([("cy", "oat", 6)]), append=True)
    assert "loaded earlier" in refusal(load, engine, frame([("cy", "oat", 2)]), append=True, scale="1:3")
    assert load(engine, frame([("cy", "oat", 2)]), append=True).dataset.scale_min == 0
    assert load(engine, RATINGS).dataset.scale_min == 1


def rated(values):
    return frame([(f"u{n}", "x", value) for n, value in enumerate(values)])


def test_a_stray_value_is_refused_with_its_line(engine):
    stray = INPUTS / "ask_stray_value.csv"
    message = refusal(load, engine, stray)
    assert all(part in message for part in (f"99 ({stray}, line 5)", "--events", "--scale"))
    assert load(engine, stray, scale="1:5", skip_bad_rows=True).dataset.ratings == 5
    assert load(engine, stray, scale="0:100").dataset.ratings == 6
    assert "values such as '9000'" in refusal(load, engine, INPUTS / "events_plays.dat")


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ([1, 2, 3, 4, 5] * 30 + [10], "highest is 10, followed by 5, 4, 3"),
        ([1, 2, 3, 4, 5, -99], "lowest is -99, followed by 1, 2, 3"),
        ([5] * 200 + [4, 1], None),
        ([1] * 200 + [-1], None),
        ([0] * 20 + [7, 8, 10], None),
    ],
)
def test_only_a_stretched_scale_is_refused(engine, values, named):
    if named:
        assert named in refusal(load, engine, rated(values))
    else:
        assert load(engine, rated(values)).dataset.ratings == len(values)


def test_an_appended_value_cannot_stretch_the_scale(engine):
    load(engine, RATINGS)
    assert "highest is 99" in refusal(load, engine, rated([99]), append=True)


def test_tables_on_different_scales_are_not_mixed(engine):
    stars, points = rated([1, 2, 3, 4, 5] * 20), rated([2, 4, 6, 8, 10] * 20)
    assert "scales seem to differ" in refusal(load, engine, [stars, points])
    load(engine, [stars, stars])
    assert "5 in the earlier ratings and 10 in" in refusal(load, engine, points, append=True)
    halved = "select user, item, rating / 2 as rating from file"
    assert load(engine, points, ratings_from=halved, append=True).dataset.scale_max == 5
    assert load(engine, points, scale="1:10", append=True).dataset.scale_max == 10


def test_play_counts_and_one_stray_value_in_real_data(engine, real_data, tmp_path):
    plays = real_data("lastfm", "user_artists.dat.gz")
    assert "--events" in refusal(load, engine, plays)
    assert load(engine, events=plays).dataset.ratings == 92_834
    stray = written(tmp_path, real_data("filmtrust", "ratings.txt").read_text() + "1 99999 40\n")
    assert "line 35498" in refusal(load, engine, stray)


def test_weights_on_different_scales_are_not_mixed(engine):
    def weighted(source, weights):
        return frame([(source, f"u{n}", weight) for n, weight in enumerate(weights)], "source target weight")

    shares, points, stars = weighted("a", [0.5, 1]), weighted("b", [25, 100]), weighted("c", [1, 2, 3, 4, 5] * 20)
    for low in (shares, stars):
        assert "and 100 in" in refusal(load, engine, trust=[low, points])
    load(engine, trust=shares)
    assert "1 in the earlier edges" in refusal(load, engine, trust=points, append=True)
    load(engine, trust=points, trust_from="select source, target, weight / 100 as weight from file", append=True)
    assert [weight for *_, weight in stored_edges(engine)] == [0.5, 1, 0.25, 1]
    counts = [weighted("a", range(1, 101)), weighted("b", [400])]
    assert load(engine, trust=counts, directed=True).dataset.trust_edges == 101
