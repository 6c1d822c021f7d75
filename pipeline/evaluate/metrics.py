"""The final aggregation: sums of errors become MAE, coverage and the rest."""

from collections.abc import Sequence
from typing import Any

from ..db.engine import Table

PER_METHOD = ["predicted", "error", "absolute", "squared", "filled", "user_maes", "users_predicted"]
COUNTS = ["ratings", "predicted", "users"]
SPREAD = ["mae", "rmse", "coverage"]


def results(
    pooled: Table, by_fold: Table | None, methods: Sequence[str], segments: Sequence[str]
) -> list[dict[Any, Any]]:
    """One record per segment and method, from the rows of sql/evaluate/metrics/sums.sql."""
    import pandas as pd

    def measure(table: Table) -> pd.DataFrame:
        sums = table.frame().assign(method=pd.Series([list(methods)] * len(table.rows), dtype=object))
        sums = sums.explode(["method", *sums.columns.intersection(PER_METHOD)]).set_index(["segment", "method"])
        sums = sums.reindex(columns=["ratings", "users", *PER_METHOD]).astype(float)
        return sums[COUNTS].assign(
            coverage=sums.predicted / sums.ratings,
            mae=sums.absolute / sums.predicted,
            rmse=(sums.squared / sums.predicted) ** 0.5,
            bias=sums.error / sums.predicted,
            maue=sums.user_maes / sums.users_predicted,
            user_coverage=sums.users_predicted / sums.users,
            filled=sums.filled / sums.ratings,
        )

    frame = measure(pooled).reindex(pd.MultiIndex.from_product([segments, methods], names=["segment", "method"]))
    frame[COUNTS] = frame[COUNTS].fillna(0).astype(int)
    if by_fold and by_fold.rows:
        frame = frame.join(measure(by_fold)[SPREAD].groupby(["segment", "method"]).std().add_suffix("_spread"))
    return frame.astype(object).where(frame.notna(), None).reset_index().to_dict("records")
