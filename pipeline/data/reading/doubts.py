"""Tables that can be read, but perhaps not as they were meant. Each refusal shows a way to say what is meant."""

import re

from ...core import TrustrecError
from ...db import Engine, Relation, sql
from .advice import ask, in_query, literal, select_roles, ways_forward
from .cells import Cells
from .columns import Layout
from .queries import column_names
from .request import Request
from .shapes import plain_name, words

# Words in the name of a column that holds kinds of edge.
KINDS = {"type", "kind", "label", "action", "relation", "relationship", "edgetype", "relationtype"}


def check_lengths(cells: Cells, request: Request) -> None:
    if cells.is_ragged and not request.published:
        first, second = (role.word for role in (request.shape.ids * 2)[:2])
        fields = f"string_split(line, {literal(cells.separator)})"
        query = f"select {fields}[1] as {first}, unnest({fields}[2:]) as {second} from file"
        raise TrustrecError(
            f"{cells.label} is not a table: many of its rows differ in length, as in an adjacency list. "
            + ways_forward(cells, request, {"If each row is an id and then all of its partners": query})
        )


def check_columns(layout: Layout) -> None:
    first, second = (layout.places[role] for role in layout.shape.ids)
    ids, name = set(first.cells), plain_name(second.name)
    for cell in [] if layout.value or name.endswith("id") else second.cells:
        parts = [part.strip(" '\"") for part in cell.strip("[]").split(",")]
        if len(parts) > 1 and (name.endswith("s") or set(parts) <= ids or cell[0] + cell[-1] == "[]"):
            text = f"{in_query(layout, second)}::text"
            each = f"trim(unnest(string_split(trim({text}, '[]'), ',')), chr(32) || chr(34) || chr(39))"
            query = select_roles(layout, {second.index: each}) + f" where {text} not in ('None', '[]')"
            cause = f"{second} seems to hold several ids in a cell, as in {cell[:40]!r}"
            raise ask(layout, cause, {"To give each a row": query}, "If each cell is one id")
    for column in (first, second):
        if re.match(r"""\{['"].+['"]:""", column.cells[0]):
            query = select_roles(layout, {column.index: f"{in_query(layout, column)}->>'id'"})
            cause = f"{column} holds objects, such as {column.cells[0][:40]!r}"
            raise ask(layout, cause, {"To take their field id": query}, "If each cell is one id")
    if layout.value and layout.shape.sign and KINDS & set(words(layout.value.name)):
        for code in (cell for cell in layout.value.values if cell.isdecimal() and int(cell) > 1):
            text = in_query(layout, layout.value)
            ways = {"To load only those of kind 1": f"{select_roles(layout, {}, '1')} where {text} = 1"}
            cause = f"{layout.value} holds numbers such as {code}, which may be codes for kinds of edge"
            raise ask(layout, cause, ways, "If they are weights")


def check_row_numbers(engine: Engine, layout: Layout, given: Relation) -> None:
    request, column, role = layout.request, layout.cells.columns[0], layout.shape.ids[0]
    counts = any(column.cells == [str(n) for n in range(start, start + max(5, len(column.cells)))] for start in (0, 1))
    is_open = not (request.columns or column.name) and layout.places[role] is column and len(layout.places) > 2
    if counts and is_open and not engine.record(sql("data/reading/repeats", given=given, field=role.field))["repeats"]:
        cause = "its first column only counts the rows, so it may be row numbers and not ids"
        raise layout.unclear(cause, request.if_load("To leave row numbers out, start from column 2."))


def check_first_row(engine: Engine, layout: Layout, given: Relation) -> None:
    """Words at the top of a table without a header may be a title, or names that trustrec does not know."""
    cells, shape, ids = layout.cells, layout.shape, [layout.places[role].cells for role in layout.shape.ids]
    top = [column[0] for column in ids]
    if any(cells.names) or cells.form == "table" or len(cells.top) < 2 or not re.fullmatch(r"[^\W\d][\w ]*", top[0]):
        return
    below = {_character_kinds(cell) for column in ids for cell in column[1:]}
    is_unlike, is_wordy = any(_character_kinds(cell) not in below for cell in top), not re.search(r"\d", "".join(top))
    if (is_wordy and below == {_character_kinds("0")}) if len(layout.places) > 2 else (is_unlike or is_wordy):
        known = sql("data/reading/first_row", given=given, shape=shape, known_users=layout.request.known_users)
        if not (found := engine.record(known))["first_is_known"] and (is_unlike or found["most_are_known"]):
            as_header = select_roles(layout, dict(enumerate(column_names(cells.first_row))))
            cause = f"its first row, {top[0]!r} and {top[1]!r}, may be a header or a title, since neither occurs"
            ways = {"If it is one": as_header, "If it is data": select_roles(layout, {})}
            raise ask(layout, f"{cause} as an id anywhere else", ways)


def _character_kinds(cell: str) -> tuple[bool, ...]:
    """The kinds of character in an id."""
    return cell[:1].isupper(), *(bool(re.search(kind, cell)) for kind in (r"[^\W\d_]", r"\d", r"[\W_]"))
