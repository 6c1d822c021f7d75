"""The spread of an item's ratings, which comes from sums that rounding could spoil."""

from statistics import fmean, pstdev

import pandas as pd
import pytest
from random_data import loaded


def test_far_from_zero_the_spread_is_right_and_equal_ratings_have_none(tmp_path):
    steps = {"equal": [0.7] * 9, "close": [0.7] * 8 + [0.71], "wide": [0.1, 0.33, 0.9]}
    values = {item: [1e6 + step for step in own] for item, own in steps.items()}
    ratings = {(f"u{user}", item): value for item, own in values.items() for user, value in enumerate(own)}
    with loaded(ratings, scale="1000000:1000001") as project:
        project.report(tmp_path / "report.html", tables=tmp_path)
    found = pd.read_csv(tmp_path / "disputed-items.csv", index_col="item_id")
    for column, measure in (("mean", fmean), ("stddev", pstdev)):
        assert found[column].to_dict() == pytest.approx({item: measure(own) for item, own in values.items()}, abs=6e-9)
