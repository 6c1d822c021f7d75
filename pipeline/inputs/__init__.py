"""Reads a user's table, in whatever form it comes, into a scratch relation."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..engines.duck import DuckEngine
from ..templates import sql

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | Path | pd.DataFrame"


@dataclass(frozen=True)
class Shape:
    fields: tuple[str, ...]
    default_value: float | None = None


RATINGS = Shape(("user_id", "item_id", "value", "time"))
PREDICTIONS = Shape(("user_id", "item_id", "value"))
PAIRS = Shape(("user_id", "item_id"))
ITEMS = Shape(("item_id",))
TRUST = Shape(("source_id", "target_id", "value", "time"), 1)
DISTRUST = Shape(("source_id", "target_id", "value", "time"), -1)


def read_table(engine: DuckEngine, name: str, source: Source, shape: Shape) -> None:
    import pandas as pd

    if not isinstance(source, pd.DataFrame):
        source = pd.read_csv(source, sep=r"[,\s]+", header=None, dtype=str, comment="#", engine="python")
        if "value" in shape.fields and not source.iloc[0, -1][-1].isdigit():
            source = source.iloc[1:]
    cells = source.set_axis(shape.fields[: source.shape[1]], axis=1)
    engine.connection.register("cells", cells)
    engine.define(name, sql("load/typed", shape=shape, given=list(cells)))
    engine.connection.unregister("cells")
