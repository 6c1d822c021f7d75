"""Fingerprints follow the content, on any version of the engine."""

from datetime import datetime

from loading import (
    CLEAN_EDGES,
    CLEAN_RATINGS,
    INPUTS,
    edge_frame,
    frame,
    fresh,
    load,
)

RATINGS, TRUST = INPUTS / "ratings.csv", INPUTS / "trust.csv"


def test_fingerprints_follow_the_content_alone(engine):
    def prints(ratings=CLEAN_RATINGS, edges=CLEAN_EDGES, on=engine, **options):
        data = load(on, frame(ratings), edge_frame(edges), **options).dataset
        return data.ratings_fingerprint, data.edges_fingerprint

    early, late = datetime(2020, 1, 1), datetime(2021, 1, 1)
    swapped = [("ann", "tea", 2), ("ann", "jam", 4.5), *CLEAN_RATINGS[2:]]
    others = [
        prints([("zz", "zz", 1)], [("zz", "b", 1, late)]),
        prints(swapped, [("zz", "b", 1, late), ("zz", "b", -1, early)], allow_unrelated=True),
        prints([(*row, early) for row in CLEAN_RATINGS], [(b, a, weight) for a, b, weight in CLEAN_EDGES]),
        prints(edges=CLEAN_EDGES[1:], scale="0:5"),
        prints(CLEAN_RATINGS[::-1], CLEAN_EDGES[::-1]),
    ]
    assert others[-1] == prints(on=fresh())
    assert len({fingerprint for pair in others for fingerprint in pair}) == 10


def test_fingerprints_never_change(engine):
    """Stored runs hold them, so another formula would cut every run off from its data."""
    data = load(engine, RATINGS, TRUST).dataset
    assert (data.ratings_fingerprint, data.edges_fingerprint) == (
        "8abe7ace5eb51ad4fdf7d74641d8bfb5",
        "dcda7002378416a87eaca625aa5fd011",
    )


def test_counts_and_the_way_of_rescaling_are_content(engine):
    plays = [load(engine, events=frame([("a", "x", n)], "user item plays")).dataset for n in (1, 2)]
    assert plays[0].ratings_fingerprint != plays[1].ratings_fingerprint
    together = load(engine, trust=edge_frame([("a", "b", 4), ("a", "c", -1)])).dataset
    apart = load(engine, trust=edge_frame([("a", "b", 4)]), distrust=edge_frame([("a", "c", -1)])).dataset
    assert together.edges_fingerprint != apart.edges_fingerprint
