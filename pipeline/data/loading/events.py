"""Tells events, such as likes, plays and clicks, from ratings. A database holds one kind or the other."""

from ...core.errors import TrustrecError
from ...core.terms import option
from ...db.engine import Engine
from ...db.templates import sql
from ..dataset import Dataset
from .inputs import Input
from .scale import GivenScale


def are_events(engine: Engine, given: Input, scale: GivenScale, added_to: Dataset | None) -> bool:
    """`added_to` is the data that the rows are appended to, if that has any ratings or events."""
    has_scale = bool(scale.bounds or scale.step)
    if given.name == "events":
        events = True
    elif has_scale or (added_to and not added_to.events):
        events = False
    else:
        events = not engine.records(sql("data/loading/a_value_other_than_one", given=given.relation))

    if added_to and events != added_to.events:
        held, new = ("events", "ratings") if added_to.events else ("ratings", "events")
        raise TrustrecError(
            f"The database holds {held}, so {given.label} cannot be added as {new}. Load it with {option(held)} if it "
            f"holds {held}. Otherwise replace the {held} by leaving out {option('append')}, or use another database."
        )
    for reading in given.readings if given.name == "ratings" else ():
        if not events and reading.rows and not reading.has_values:
            raise TrustrecError(
                f"{reading.label} has no column of ratings. Name one with {option('ratings_columns')}. If its rows "
                f"are likes, plays or clicks, load it with {option('events')}, apart from any ratings and their scale."
            )
        if events and "events" in reading.left_out:
            raise TrustrecError(f"{reading.label} has counts in its column 'events'. Load it with {option('events')}.")
    return events


def zero_counts(engine: Engine, given: Input) -> int:
    """How many rows say that nothing happened. Refuses values that cannot be counts."""
    counts = engine.record(sql("data/loading/event_counts", given=given.relation))
    if counts["misfit"] is not None:
        raise TrustrecError(
            f"{given.label} has the count {counts['misfit']:.15g}, and a count is a whole number up to 10^15. To count "
            f"each row once, name only the user and the item, as in {option('events_columns', 'user=1,item=2')}."
        )
    return int(counts["zeros"])
