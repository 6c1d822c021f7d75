"""The scale of the stored ratings, as given or else from their values, and whether tables share a scale."""

from contextlib import suppress
from typing import Any

from ...core import TrustrecError, option
from ...db import DuckEngine, Engine, Relation, Scope, sql
from ..dataset import Dataset
from .inputs import Input
from .options import LoadOptions

ENOUGH_TO_TELL = 100  # rows, to expect one near the top of their scale
EVENT_SCALE: dict[str, Any] = {
    "scale_min": 1.0,
    "scale_max": 1.0,
    "scale_step": 0.0,
    "scale_given": False,
    "step_given": False,
}


def refuse_mixed_scales(engine: Engine, ratings: Input, before: Dataset | None) -> None:
    """Beside ratings out of 10, all those out of 5 would look bad. `before` is the data that is appended to."""
    tops = [(before.scale_max, "the earlier ratings")] if before and before.ratings >= ENOUGH_TO_TELL else []
    for reading in ratings.readings if tops or len(ratings.readings) > 1 else ():
        if reading.rows >= ENOUGH_TO_TELL:
            top = engine.record(sql("data/loading/highest_value", given=reading.relation))["value"]
            tops.append((top, reading.label))
    if tops and 0 < 2 * min(tops)[0] <= max(tops)[0]:
        found = " and ".join(f"{top:g} in {label}" for top, label in (min(tops), max(tops)))
        raise TrustrecError(
            f"The scales seem to differ: the highest rating is {found}. "
            f"Convert them with a query in {option('ratings_from')}, or give their one scale with {option('scale')}."
        )


def refuse_mixed_weights(engine: Engine, edges: Input, earlier: Relation | None) -> None:
    """An input's tables share one divisor, so beside weights up to 100, those up to 1 would count for nothing."""
    tables = [(reading.relation, reading.label) for reading in edges.readings if reading.has_values]
    if tables and earlier:
        tables.append((sql("data/loading/earlier_weights", earlier=earlier, input=edges.name), "the earlier edges"))
    if len(tables) < 2:
        return
    tops: list[dict[str, Any]] = [
        engine.record(sql("data/loading/top_weight", given=given, enough=ENOUGH_TO_TELL)) | {"label": label}
        for given, label in tables
    ]
    highest = max(tops, key=lambda table: table["top"])
    for table in tops:
        if table["ends_scale"] and 2 * max(table["top"], 1) <= highest["top"]:
            found = " and ".join(f"{one['top']:g} in {one['label']}" for one in (table, highest))
            raise TrustrecError(
                f"The scales seem to differ: the largest weight is {found}. Convert them with a query in "
                f"{option(f'{edges.name}_from')}, or load them as one table if they share a scale."
            )


def fit_scale(scope: Scope, ratings: Input, given: LoadOptions) -> dict[str, Any]:
    """The scale's columns of `_store.dataset`."""
    values = scope.table("data/loading/rating_values")
    scale = scope.engine.record(sql("data/loading/scale", rating_values=values, bounds=given.bounds, step=given.step))
    low, high, step = scale["scale_min"], scale["scale_max"], scale["scale_step"]
    if scale.pop("off_scale"):
        raise TrustrecError(
            f"Ratings loaded earlier lie outside the scale {low:g} to {high:g}. "
            f"Widen {option('scale')}, or load without {option('append')}."
        )
    if step > high - low + 1e-9:
        raise TrustrecError(
            f"{option('step', step)} is more than the scale, {low:g} to {high:g}. "
            f"Give a smaller step, or {option('scale')}."
        )
    if low == high == 1:  # the mark of events
        raise TrustrecError(f"Every rating would be 1. Give their scale with {option('scale')}.")
    if low < high and not given.bounds:
        _refuse_stretched(scope, ratings, values, low, high)
    return scale | {"scale_given": bool(given.bounds), "step_given": bool(given.step)}


def _refuse_stretched(scope: Scope, ratings: Input, values: Relation, low: float, high: float) -> None:
    """On such a scale nearly every rating would be a vote against its item, or nearly every one for it."""
    stretch = scope.engine.record(sql("data/loading/stretch", rating_values=values, lowest=low, highest=high))
    if not any(stretch.values()):
        return
    at_top = not stretch["at_bottom"]
    extremes = sql("data/loading/extreme_values", rating_values=values, direction="desc" if at_top else "asc")
    found = [row["rating"] for row in scope.engine.records(extremes)]
    first, *others = (f"{value:.15g}" for value in found)
    between = (found[0] + found[1]) / 2
    place = _first_outside(scope, ratings, (low, between) if at_top else (between, high))
    raise TrustrecError(
        f"A few values stretch the scale of {ratings.label} from {low:.15g} to {high:.15g}, far from most ratings. "
        f"The {'highest' if at_top else 'lowest'} is {first}{place}, followed by {', '.join(others)}. "
        f"If the values count plays or clicks, load the table with {option('events')}. If they are ratings, give "
        f"their true scale as {option('scale', 'LOW:HIGH')}, and correct the values outside it or leave them out "
        f"with {option('skip_bad_rows', True)}."
    )


def _first_outside(scope: Scope, ratings: Input, bounds: tuple[float, float]) -> str:
    """Only the reader knows a row's line, and only of a row that it rejects. So the files are read again."""
    for reader, earlier in zip(ratings.readers, ratings.readings, strict=True):
        if isinstance(scope.engine, DuckEngine) and not any(path.is_file() or path.is_dir() for path in earlier.paths):
            continue  # a pipe or a database may not give the same rows twice
        with suppress(TrustrecError):
            reading = reader(scale=bounds, skip_bad_rows=True)
            if reading.bad_rows > earlier.bad_rows:
                line = scope.engine.record(sql("data/loading/first_off_scale", rejected=reading.rejected))["line"]
                return f" ({reading.label}, line {line})"
    return ""
