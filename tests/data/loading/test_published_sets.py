"""Public data sets load as they are published."""

from datetime import datetime

import pytest
from loading import (
    INPUTS,
    load,
    refusal,
    select,
    stored_edges,
    written,
)


def test_extended_epinions(engine, tmp_path):
    ratings = INPUTS / "extended_rating.txt"
    text = str(load(engine, ratings, INPUTS / "extended_user_rating.txt", layout="epinions-extended"))
    assert select(engine, "select * exclude (events) from ratings where user_id = '200012'") == [
        ("200012", "9000000001", 5, datetime(2001, 2, 3))
    ]
    assert stored_edges(engine) == [("5000000011", "200012", 1), ("5000000011", "200013", -1)]
    assert "Loaded 4 ratings" in text and "1 rating of 6 as 5" in text and "line 5" in text
    broken_inside = written(tmp_path, ratings.read_text() + "\n" + ratings.read_text().splitlines()[0])
    assert "line 5" in refusal(load, engine, broken_inside, layout="epinions-extended")


@pytest.mark.parametrize(
    ("folder", "ratings", "trust", "options", "counts"),
    [
        ("filmtrust", "ratings.txt", "trust.txt", {}, (35_494, 1_853, 0)),
        ("epinions", "ratings_data.txt.bz2", "trust_data.txt.bz2", {}, (664_824, 487_183 - 181, 0)),
        ("epinions-signed", "ratings.csv.gz", "soc-sign-epinions.txt.gz", {}, (422_145, 717_129, 123_670)),
        ("bitcoin-otc", None, "soc-sign-bitcoinotc.csv.gz", {}, (0, 32_029, 3_563)),
        (
            "ciao",
            "ciao.zip",
            "ciao.zip",
            {"ratings_from": "rating.mat", "trust_from": "trustnetwork.mat", "ratings_columns": "1,2,4"},
            (284_086 - 1_436, 111_781, 0),
        ),
    ],
)
def test_public_sets_load_as_published(engine, real_data, folder, ratings, trust, options, counts):
    data = load(engine, ratings and real_data(folder, ratings), real_data(folder, trust), **options).dataset
    assert (data.ratings, data.trust_edges, data.distrust_edges) == counts
