"""Tables that can be read, but perhaps not as they were meant. Each refusal shows a way to say what is meant."""

import re

from ...core.errors import TrustrecError
from ...db.engine import Engine
from ...db.templates import Relation, sql
from .cells import Cells
from .columns import Layout, is_key_or_time, is_numeric, unclear
from .queries import column_names
from .request import Request
from .shapes import DISTRUST_WORDS, FLAGS, MISSING, NUMBER, RATINGS, TRUST, TRUST_WORDS, plain_name, words

# ruff: noqa: SIM905 (words read better as text)
FALSE = {"0", "0.0", *(word for word, value in FLAGS.items() if not value)}
# Words in a column's name: a row does not count if the column is set, or unless it is set.
OFF = set("deleted removed revoked cancelled canceled unfollowed unfriended rejected pending spam".split())
ON = set("active accepted approved confirmed enabled valid".split())
BLOCKED = set("blocked block distrust distrusted foe enemy muted".split())
# Values that take a row back, and those that say that an edge does not hold yet or any more.
WITHDRAWN = {*OFF, *"delete remove unfollow unfriend unblock unlike dislike".split()} - {"pending"}
NOT_IN_FORCE = set("pending requested request invited declined denied ignored inactive expired muted".split())


def check_shape(cells: Cells, request: Request) -> None:
    if cells.sample.ragged:
        first, second = (role.word for role in (request.shape.ids * 2)[:2])
        fields = f"string_split(line, {_literal(cells.separator)})"
        query = f"select {fields}[1] as {first}, unnest({fields}[2:]) as {second} from file"
        raise TrustrecError(
            f"{cells.label} is not a table: many of its rows differ in length, as in an adjacency list. "
            + _advice(cells, request, "If each row is an id and then all of its partners", query)
        )


def check_columns(engine: Engine, cells: Cells, layout: Layout, request: Request) -> None:
    sample, places = cells.sample, layout.places
    first, second = (places[role] for role in request.shape.ids)
    ids, name = set(sample.columns[first]), plain_name(sample.names[second])
    may_hold_several = not name.endswith("id") and request.shape.value not in places
    for cell in sample.columns[second] if may_hold_several else []:
        parts = [part.strip(" '\"") for part in cell.strip("[]").split(",")]
        if len(parts) > 1 and (name.endswith("s") or set(parts) <= ids or cell[0] + cell[-1] == "[]"):
            column = f"{column_names(sample.header)[second]}::text"
            each = f"trim(unnest(string_split(trim({column}, '[]'), ',')), chr(32) || chr(34) || chr(39))"
            query = _select(cells, layout, {second: each}) + f" where {column} not in ('None', '[]')"
            raise TrustrecError(
                f"{cells.label}: {sample.name(second)} seems to hold several ids in a cell, as in {cell[:40]!r}. "
                + _advice(cells, request, "To give each a row", query)
                + request.fix(f" If each cell is one id, name the columns with {request.own('columns')}.")
            )
    for index in range(sample.width):
        if index not in places.values():
            _check_left_out(engine, cells, layout, request, index)


def check_row_numbers(engine: Engine, cells: Cells, layout: Layout, request: Request, given: Relation) -> None:
    top, role = cells.sample.columns[0], request.shape.ids[0]
    counts = len(top) >= 5 and any(top == [str(n + start) for n in range(len(top))] for start in (0, 1))
    is_open = not (request.columns or cells.sample.names[0]) and layout.places[role] == 0 and len(layout.places) > 2
    if counts and is_open and not engine.record(sql("data/reading/repeats", given=given, field=role.field))["repeats"]:
        cause = "its first column only counts the rows, so it may be row numbers and not ids"
        raise unclear(cells, request, cause, request.fix("To leave row numbers out, start from column 2."))


def check_first_row(engine: Engine, cells: Cells, layout: Layout, request: Request, given: Relation) -> None:
    """Words at the top of a table without a header may be a title, or names that trustrec does not know."""
    sample, shape = cells.sample, request.shape
    top = [sample.first_row[layout.places[role]] for role in shape.ids]
    below = {_look(cell) for role in shape.ids for cell in sample.columns[layout.places[role]][1:]}
    if any(sample.names) or cells.form == "table" or not below or not re.fullmatch(r"[^\W\d][\w ]*", top[0]):
        return
    is_unlike = any(_look(cell) not in below for cell in top)
    is_wordy = not re.search(r"\d", "".join(top))
    has_values = len(layout.places) > 2
    if (is_wordy and below == {_look("0")}) if has_values else (is_unlike or is_wordy):
        found = engine.record(sql("data/reading/first_row", given=given, shape=shape, known_users=request.known_users))
        if not found["first_is_known"] and (is_unlike or found["most_are_known"]):
            as_header = _select(cells, layout, dict(enumerate(column_names(sample.first_row))))
            raise TrustrecError(
                f"{cells.label}: its first row, {' and '.join(map(repr, top))}, may be a header or a title, since "
                f"neither occurs as an id anywhere else. {_advice(cells, request, 'If it is one', as_header)} "
                + _advice(cells, request, "If it is data", _select(cells, layout, {}), otherwise="")
            )


def _check_left_out(engine: Engine, cells: Cells, layout: Layout, request: Request, index: int) -> None:
    """Whether the column could be the value, or says that some rows do not count."""
    sample, shape, has_values = cells.sample, request.shape, request.shape.value in layout.places
    name, seen = set(words(sample.names[index])), {cell.lower() for cell in sample.columns[index]}
    is_rated = shape is RATINGS and has_values
    may_be_value = not has_values and is_numeric(sample, index) and not is_key_or_time(sample, index)
    is_category = not is_rated and any(seen) and len(seen) <= 12 and not any(map(NUMBER.match, seen))
    if not (may_be_value or is_category or name & {*OFF, *ON, *BLOCKED, "status", "state"}):
        return
    # What matters may first come far below the sample.
    lowest = sql("data/reading/lowest_cells", lines=cells.lines(layout.least_width), index=index)
    seen |= {cell for (cell,) in engine.table(lowest).rows}
    if void := _void_cells(name, seen, shape.sign, is_rated=is_rated):
        column = f"lower(coalesce({column_names(sample.header)[index]}::text, ''))"
        test, listed = ("in", seen - void) if len(void) > len(seen - void) > 0 or name & OFF else ("not in", void)
        kept = f"{column} {test} ({', '.join(map(_literal, sorted(listed or {''})))})"
        purpose, query = "To load only the other rows", f"{_select(cells, layout, {})} where {kept}"
        if shape is TRUST and name & BLOCKED and not has_values:
            purpose, query = "To read those as distrust", _select(cells, layout, {}, f"if({kept}, 1, -1) as weight")
        raise TrustrecError(
            f"{cells.label}: the column {sample.name(index)} would be left out, but with {min(void)[:40]!r} in it "
            f"a row may mean something else. {_advice(cells, request, purpose, query)}"
            + request.fix(f" To load all rows alike, name the columns with {request.own('columns')}.")
        )
    numbers = {float(cell.replace("−", "-").replace(",", ".")) for cell in seen if NUMBER.fullmatch(cell)} - {1}
    if may_be_value and shape.value and (seen <= {"", *FLAGS} or (numbers and (min(numbers) < 0 or max(numbers) < 1))):
        raise unclear(cells, request, f"{sample.name(index)} may or may not be the {shape.value.word}")
    if shape.sign and "status" in name and len(seen) > 1:
        query = f"{_select(cells, layout, {})} where lower({column_names(sample.header)[index]}::text) = "
        raise TrustrecError(
            f"{cells.label}: the rows differ in {sample.name(index)}, which would be left out. "
            + _advice(cells, request, "To load only the rows of one status", query + _literal(max(seen)))
        )


def _void_cells(name: set[str], cells: set[str], sign: int, *, is_rated: bool) -> set[str]:
    """Those with which a row does not count, in a column with these words in its name."""
    unset = cells & {*FALSE, *MISSING}
    if (name & OFF or (sign > 0 and name & BLOCKED)) and not name & {"count", "id"}:
        return cells - unset
    if (name & ON or (sign < 0 and name & BLOCKED)) and (unset & FALSE or cells - unset):
        return unset
    opposite = TRUST_WORDS if sign < 0 else DISTRUST_WORDS
    return cells & (WITHDRAWN if is_rated else {*WITHDRAWN, *NOT_IN_FORCE, *opposite})


def _select(cells: Cells, layout: Layout, instead: dict[int, str], *more: str) -> str:
    names = [instead.get(index, name) for index, name in enumerate(column_names(cells.sample.header))]
    selected = [f"{names[index]} as {role.word}" for role, index in layout.places.items()]
    return f"select {', '.join([*selected, *more])} from file"


def _advice(cells: Cells, request: Request, purpose: str, query: str, otherwise: str | None = None) -> str:
    if cells.form == "database":
        return f"{purpose}, say so in a query, as {request.own('from')}."
    if request.option and not cells.numbered:
        return f"{purpose}, {'save it as its own file and ' * bool(request.part)}pass {request.own('from', query)}."
    header = ",".join(role.word for role in request.shape.roles[:3])
    return f"Save only the rows that count, under a header such as {header}." if otherwise is None else otherwise


def _literal(text: str) -> str:
    return "chr(9)" if text == "\t" else "'{}'".format(text.replace("'", "''"))


def _look(cell: str) -> tuple[bool, ...]:
    """The kinds of character in an id."""
    return cell[:1].isupper(), *(bool(re.search(kind, cell)) for kind in (r"[^\W\d_]", r"\d", r"[\W_]"))
