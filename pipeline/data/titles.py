"""Shows items' titles beside their ids."""

from ..db import Engine, Query, sql
from .ids import id_text

# The columns that hold an item's id, and the name of the title that follows each.
TITLES = {"item_id": "title", "similar_id": "similar_title", "own_item_id": "own_title"}


def has_titles(engine: Engine) -> bool:
    return bool(engine.records(sql("data/titles/any")))


def with_titles(engine: Engine, rows: Query) -> Query:
    """The rows as they are, unless titles are loaded."""
    if not has_titles(engine):
        return rows
    return sql("data/titles/beside", rows=rows, columns=engine.columns(rows), titles=TITLES)


def about_item(engine: Engine, rows: Query, item: object) -> Query:
    """For rows about one item, which do not name it. Where titles are loaded, they end in its id and title."""
    named = sql("data/titles/about", rows=rows).bind(about_item=id_text(item))
    return with_titles(engine, named) if has_titles(engine) else rows
