"""Titles and other facts about items, which become columns of the view `items`."""

from ...core import TrustrecError, option, unknown
from ...db import DuckEngine, Engine, Query, Relation, Scope, duckdb_only, rows_of, shape_of, sql, without
from ...db.compacting import rebuilt
from ..dataset import STORED_RATINGS
from ..reading import Reading
from ..reading.shapes import MISSING, Role, by_name, plain_name, words
from ..titles import has_titles
from .inputs import Input
from .options import LoadOptions
from .summary import counted, paragraph

ITEM_FACTS = "_store.item_facts"
TITLE = Role("title", "title", "title name", "label", "title name")


def store_items(scope: Scope, given: Input, options: LoadOptions) -> str:
    """Says what was stored."""
    engine = duckdb_only(scope.engine, option("items"))
    rated = sql("data/facts/items", ratings=STORED_RATINGS)
    own = engine.columns(rated)
    facts: Relation = ITEM_FACTS if options.append or options.remove else shape_of(ITEM_FACTS)
    titles = []
    for place, reading in enumerate(given.readings):
        if options.remove:
            facts = scope.table(without(facts, reading.relation, "item_id"))
        elif reading.rows:
            title = _title_column(reading, options.columns_of("items", place))
            titles += [repr(reading.left_out[title])] if title is not None else []
            merged = sql("data/loading/items/merged", earlier=facts, given=reading.relation)
            facts = scope.table(merged.bind(names=_names(reading, title, own)))
    if facts != ITEM_FACTS:
        with rebuilt(engine, emptied=["item_facts"], extended=[]):
            engine.append(ITEM_FACTS, rows_of(facts))
    columns = engine.table(sql("data/loading/items/columns", missing=MISSING)).rows
    _define_view(engine, rated, columns, own)
    found = _overlap(engine, given, options)
    missing = found["rated"] - found["shared"]
    return paragraph(
        f"The database holds facts about {counted(found['described'], 'item')}.",
        (titles, f"titles from {' and '.join(titles)}"),
        (not has_titles(engine), f"no titles: name their column as in {option('items_columns', 'item=1,title=2')}"),
        (columns, f"columns of `items`: {', '.join(f'{name} ({kind})' for name, kind in columns)}"),
        (missing, f"nothing is known of {counted(missing, 'rated item')}"),
    )


def _title_column(reading: Reading, stated: dict[str, str]) -> int | None:
    """Its place among the columns beside the id. Without a header it is the first of them."""
    if wanted := stated.get("title"):
        for place, (number, name) in enumerate(zip(reading.left_out_numbers, reading.left_out, strict=True)):
            if wanted == str(number) or plain_name(wanted) == plain_name(name):
                return place
        raise TrustrecError(f"{reading.label}: {unknown('column', wanted, reading.left_out)}")
    unnamed = [f"column {number}" for number in reading.left_out_numbers]
    return 0 if unnamed and list(reading.left_out) == unnamed else by_name(list(reading.left_out), [TITLE]).get(TITLE)


def _names(reading: Reading, title: int | None, own: list[str]) -> list[str]:
    """`Release Year` becomes release_year. With only letters, digits and underscores, a name is safe in SQL."""
    names: list[str] = []
    for place, header in enumerate(reading.left_out):
        name = "_".join(words(header)) or f"column_{reading.left_out_numbers[place]}"
        while name in (*own, "title", *names):
            name = f"other_{name}"
        names.append("title" if place == title else name)
    return names


def _define_view(engine: DuckEngine, rated: Query, columns: list[tuple[str, str]], own: list[str]) -> None:
    comments = [row["statement"] for row in engine.records(sql("data/loading/items/comments").bind(own=own))]
    view = sql("data/loading/items/view", rated=rated, columns=columns, has_titles=has_titles(engine))
    engine.execute(view, "create or replace view items as\n")
    loaded = [name for name in engine.columns("items") if name not in own]
    comments += [f"""comment on column items."{name}" is 'As loaded with the items.'""" for name in loaded]
    engine.execute(Query("comments", ";".join(comments)))


def _overlap(engine: Engine, given: Input, options: LoadOptions) -> dict[str, int]:
    found = engine.record(sql("data/loading/items/counts"))
    if found["described"] and found["rated"] and not (found["shared"] or options.allow_unrelated or options.remove):
        raise TrustrecError(
            f"No item in {given.label} has a rating, so the ids probably do not match: it has ids such as "
            f"{found['example']!r}, and the ratings such as {found['rated_example']!r}. Name the column of ids with "
            f"{option('items_columns', 'item=NAME')}. If this is intended, pass {option('allow_unrelated', True)}."
        )
    return found
