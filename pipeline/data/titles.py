"""Shows items' titles beside their ids."""

from ..db.engine import Engine
from ..db.templates import Query, sql

# The columns that hold an item's id, and the name of the title that follows each.
TITLES = {"item_id": "title", "similar_id": "similar_title"}


def has_titles(engine: Engine) -> bool:
    return bool(engine.records(sql("data/titles/any")))


def with_titles(engine: Engine, rows: Query) -> Query:
    """The rows as they are, unless titles are loaded."""
    if not has_titles(engine):
        return rows
    return sql("data/titles/beside", rows=rows, columns=engine.columns(rows), titles=TITLES)
