"""Tables that can be read, but perhaps not as they were meant. Each refusal shows a way to say what is meant."""

import re
from collections.abc import Mapping

from ...core import TrustrecError, option
from ...db import Engine, Relation, sql
from .cells import Cells, Column
from .columns import Layout
from .queries import column_names
from .request import Request
from .shapes import (
    DISTRUST_WORDS,
    EVENTS,
    FLAGS,
    MISSING,
    NUMBER,
    RATING,
    RATINGS,
    TRUST,
    TRUST_WORDS,
    plain_name,
    words,
)

# ruff: noqa: SIM905 (words read better as text)
FALSE = {"0", "0.0", *(word for word, value in FLAGS.items() if not value)}
# Words in a column's name: a row does not count if the column is set, or unless it is set.
OFF = set("deleted removed revoked withdrawn retracted cancelled canceled rejected pending spam".split())
OFF |= set("unfollowed unfriended unsubscribed unblocked unmuted unliked".split())
ENDED = set("ended expired expires until validto".split())  # only of an edge, since every play or visit ends
ON = set("active accepted approved confirmed enabled valid".split())
BLOCKED = set("blocked block distrust distrusted foe enemy muted".split())
KINDS = set("type kind label action relation relationship edgetype relationtype".split())
# Values that take a row back, and those that say that an edge does not hold yet or any more.
UNDOING = set("unfollow unfriend unblock unmute".split())
WITHDRAWN = {*OFF, *UNDOING, *"delete remove unlike dislike".split()} - {"pending"}
NOT_IN_FORCE = set("pending requested request invited declined denied ignored inactive expired muted".split())
# In a filter: words that say whether an item is on offer, and columns that describe it even if they match users' ids.
OFFERED = set("stock instock available availability unavailable sold discontinued published visible hidden".split())
OF_ITEM = set("author artist creator owner seller vendor brand category genre year price cost stock quantity".split())
OF_ITEM |= set("qty count rank position priority score rating ratings mean stddev disagreement support".split())


def check_lengths(cells: Cells, request: Request) -> None:
    if cells.is_ragged and not request.published:
        first, second = (role.word for role in (request.shape.ids * 2)[:2])
        fields = f"string_split(line, {_literal(cells.separator)})"
        query = f"select {fields}[1] as {first}, unnest({fields}[2:]) as {second} from file"
        raise TrustrecError(
            f"{cells.label} is not a table: many of its rows differ in length, as in an adjacency list. "
            + _advice(cells, request, {"If each row is an id and then all of its partners": query})
        )


def check_columns(engine: Engine, layout: Layout) -> None:
    first, second = (layout.places[role] for role in layout.shape.ids)
    ids, name = set(first.cells), plain_name(second.name)
    for cell in [] if layout.value or name.endswith("id") else second.cells:
        parts = [part.strip(" '\"") for part in cell.strip("[]").split(",")]
        if len(parts) > 1 and (name.endswith("s") or set(parts) <= ids or cell[0] + cell[-1] == "[]"):
            text = f"{column_names(layout.cells.header)[second.index]}::text"
            each = f"trim(unnest(string_split(trim({text}, '[]'), ',')), chr(32) || chr(34) || chr(39))"
            query = _select(layout, {second.index: each}) + f" where {text} not in ('None', '[]')"
            cause = f"{second} seems to hold several ids in a cell, as in {cell[:40]!r}"
            raise _ask(layout, cause, {"To give each a row": query}, "If each cell is one id")
    for column in (first, second):
        if re.match(r"""\{['"].+['"]:""", column.cells[0]):
            query = _select(layout, {column.index: f"{column_names(layout.cells.header)[column.index]}->>'id'"})
            cause = f"{column} holds objects, such as {column.cells[0][:40]!r}"
            raise _ask(layout, cause, {"To take their field id": query}, "If each cell is one id")
    if layout.value and layout.shape.sign and KINDS & set(words(layout.value.name)):
        for code in (cell for cell in layout.value.values if cell.isdecimal() and int(cell) > 1):
            text = column_names(layout.cells.header)[layout.value.index]
            ways = {"To load only those of kind 1": f"{_select(layout, {}, '1')} where {text} = 1"}
            cause = f"{layout.value} holds numbers such as {code}, which may be codes for kinds of edge"
            raise _ask(layout, cause, ways, "If they are weights")
    _check_left_out(engine, layout)


def check_row_numbers(engine: Engine, layout: Layout, given: Relation) -> None:
    request, column, role = layout.request, layout.cells.columns[0], layout.shape.ids[0]
    counts = any(column.cells == [str(n) for n in range(start, start + max(5, len(column.cells)))] for start in (0, 1))
    is_open = not (request.columns or column.name) and layout.places[role] is column and len(layout.places) > 2
    if counts and is_open and not engine.record(sql("data/reading/repeats", given=given, field=role.field))["repeats"]:
        cause = "its first column only counts the rows, so it may be row numbers and not ids"
        raise layout.unclear(cause, request.fix("To leave row numbers out, start from column 2."))


def check_first_row(engine: Engine, layout: Layout, given: Relation) -> None:
    """Words at the top of a table without a header may be a title, or names that trustrec does not know."""
    cells, shape, ids = layout.cells, layout.shape, [layout.places[role].cells for role in layout.shape.ids]
    top = [column[0] for column in ids]
    if any(cells.names) or cells.form == "table" or len(cells.top) < 2 or not re.fullmatch(r"[^\W\d][\w ]*", top[0]):
        return
    below = {_look(cell) for column in ids for cell in column[1:]}
    is_unlike, is_wordy = any(_look(cell) not in below for cell in top), not re.search(r"\d", "".join(top))
    if (is_wordy and below == {_look("0")}) if len(layout.places) > 2 else (is_unlike or is_wordy):
        known = sql("data/reading/first_row", given=given, shape=shape, known_users=layout.request.known_users)
        if not (found := engine.record(known))["first_is_known"] and (is_unlike or found["most_are_known"]):
            as_header = _select(layout, dict(enumerate(column_names(cells.first_row))))
            cause = f"its first row, {top[0]!r} and {top[1]!r}, may be a header or a title, since neither occurs"
            ways = {"If it is one": as_header, "If it is data": _select(layout, {})}
            raise _ask(layout, f"{cause} as an id anywhere else", ways)


def check_filter(engine: Engine, cells: Cells, places: Mapping[str, int]) -> None:
    """Whether a left-out column says whom a row is for, or that only some rows count. `places` has the ids' columns."""
    for column in (column for column in cells.columns if column.index not in places.values()):
        name, lines = set(words(column.name)), cells.lines(1)
        if name & {*OFF, *ON, *OFFERED, "status"} and not name & {"count", "id"}:
            seen = _different_cells(engine, lines, column)
            unset = seen & {*FALSE, *MISSING}
            if len(seen) > 1 if "status" in name else unset and seen - unset:
                raise TrustrecError(
                    f"{cells.label}: with {min(unset or seen)[:40]!r} in the column {column}, a row may mean something "
                    "else. Give a query that selects only the ids, of the rows that count or of all, as in "
                    "select item_id from 'FILE' where CONDITION."
                )
        known = sql("data/reading/known_users", lines=lines, index=column.index)
        if "user_id" not in places and not name & OF_ITEM and engine.record(known)["are_most"]:
            raise TrustrecError(
                f"{cells.label}: {column} mostly holds ids of users, so it may say whom a row is for. "
                "Name that column user_id, or give only the items if they apply to everybody."
            )


def _check_left_out(engine: Engine, layout: Layout) -> None:
    """Whether a column says that some rows do not count, or could be the value. One query settles all such columns."""
    shape, tests, causes, weight, or_else = layout.shape, [], [], "", "To load all rows alike"
    for column in [*layout.left_out, *([layout.value] if layout.value and shape.sign else [])]:
        name, seen = {*words(column.name), plain_name(column.name)}, _telling_cells(engine, layout, column)
        void = seen & UNDOING if column is layout.value else _void_cells(name, seen, layout)
        if void:
            kept = _kept(column_names(layout.cells.header)[column.index], seen, void, has_ends=bool(name & ENDED))
            causes.append(f"{min(void)[:40]!r} in the column {column}")
            if shape is TRUST and name & BLOCKED and not (layout.value or weight):
                purpose, weight = "To read the blocked as distrust", f"if({kept}, 1, -1)"
            elif shape.sign and void <= UNDOING and not weight:  # in a log, such a row ends an earlier one
                value = f"{column_names(layout.cells.header)[layout.value.index]}::text" if layout.value else "'1'"
                purpose, weight = "To let such a row end the edge", f"if({kept}, {value}, '0')"
            else:
                tests.append(kept)
        elif _is_rating_of_events(layout, column) and len(stars := _numbers(seen)) > 1:
            number = f"replace({column_names(layout.cells.header)[column.index]}::text, ',', '.')"
            tests.append(f"coalesce(try_cast({number} as double) > {(min(stars) + max(stars)) / 2:g}, true)")
            causes.append(f"a rating as low as {min(stars):g} in the column {column}")
            or_else = f"To keep the ratings, load with {option('ratings')}. To count every row as a like"
        elif not layout.value and shape.value and column.may_be_value and _are_verdicts(seen):
            raise layout.unclear(f"{column} may or may not be the {shape.value.word}")
    if causes:
        query = _select(layout, {}, weight) + (f" where {' and '.join(tests)}" if tests else "")
        ways = {purpose if weight else "To load only the other rows": query}
        raise _ask(layout, f"with {' or '.join(causes)}, a row may mean something else", ways, or_else)


def _telling_cells(engine: Engine, layout: Layout, column: Column) -> set[str]:
    """A column's different cells, if by its name or its first rows it may matter."""
    name, seen = set(words(column.name)), {cell.lower() for cell in column.cells}
    is_rated, may_be_value = layout.shape is RATINGS and layout.value, not layout.value and column.may_be_value
    is_category = not is_rated and any(seen) and len(seen) <= 12 and not any(map(NUMBER.match, seen))
    is_named = name & {*OFF, *ON, *BLOCKED, *ENDED, "status", "state"} or _is_rating_of_events(layout, column)
    if not (may_be_value or is_category or is_named):
        return set()
    return _different_cells(engine, layout.cells.lines(layout.least_width), column)


def _different_cells(engine: Engine, lines: Relation, column: Column) -> set[str]:
    """What matters may first come far below the sample."""
    lowest = engine.table(sql("data/reading/lowest_cells", lines=lines, index=column.index))
    return {cell.lower() for cell in column.cells} | {cell for (cell,) in lowest.rows}


def _is_rating_of_events(layout: Layout, column: Column) -> bool:
    return layout.shape is EVENTS and RATING.rank(column.name) is not None


def _kept(column: str, cells: set[str], void: set[str], *, has_ends: bool) -> str:
    """A condition that holds for tomorrow's file too: where it can, it names the cells that count."""
    is_open = void <= {*FALSE, *MISSING, *UNDOING} or len(cells - void) > 12
    test, listed = ("not in", void) if is_open else ("in", cells - void or {""})
    kept = f"lower(coalesce({column}::text, '')) {test} ({', '.join(map(_literal, sorted(listed)))})"
    return f"({kept} or try_cast({column}::text as timestamp) > now())" if has_ends else kept


def _numbers(cells: set[str]) -> set[float]:
    return {float(cell.replace("−", "-").replace(",", ".")) for cell in cells if NUMBER.fullmatch(cell)}


def _are_verdicts(cells: set[str]) -> bool:
    """Flags, fractions or negative numbers, unlike a year or a price."""
    numbers = _numbers(cells) - {1}
    return cells <= {"", *FLAGS} or (bool(numbers) and (min(numbers) < 0 or max(numbers) < 1))


def _void_cells(name: set[str], cells: set[str], layout: Layout) -> set[str]:
    """Those with which a row may not count, in a column with these words in its name."""
    sign, unset = layout.shape.sign, cells & {*FALSE, *MISSING}
    if (name & OFF or (sign and name & ENDED) or (sign > 0 and name & BLOCKED)) and not name & {"count", "id"}:
        return cells - unset
    if (name & ON or (sign < 0 and name & BLOCKED)) and (unset & FALSE or cells - unset):
        return unset
    opposite, is_rated = TRUST_WORDS if sign < 0 else DISTRUST_WORDS, layout.shape is RATINGS and layout.value
    known = cells & (WITHDRAWN if is_rated else {*WITHDRAWN, *NOT_IN_FORCE, *opposite})
    return known or (cells - {max(cells)} if sign and "status" in name else set())  # any status of an edge may matter


def _select(layout: Layout, instead: dict[int, str], weight: str = "") -> str:
    """An id keeps a usual name, because later checks go by it: `friend_id` says more than `target`."""
    names, selected = dict(enumerate(column_names(layout.cells.header))) | instead, {}
    for role, column in layout.places.items():
        is_named = role.is_id and role.rank(column.name) is not None and column.index not in instead
        selected[role.word] = names[column.index] + ("" if is_named else f" as {role.word}")
    selected |= {"weight": f"{weight} as weight"} if weight else {}
    return f"select {', '.join(selected.values())} from {layout.cells.origin}"


def _ask(layout: Layout, cause: str, ways: dict[str, str], or_else: str = "") -> TrustrecError:
    cells, request = layout.cells, layout.request
    last_way = request.fix(f" {or_else}, name the columns with {request.own('columns')}.") if or_else else ""
    return TrustrecError(f"{cells.label}: {cause}. {_advice(cells, request, ways)}{last_way}")


def _advice(cells: Cells, request: Request, ways: dict[str, str]) -> str:
    """Each way is a purpose, and the query for it."""
    if cells.form == "database":
        return f"{next(iter(ways))}, say so in a query, as {request.own('from')}."
    if request.option and not cells.numbered:
        first = "save it as its own file and " if request.part else ""
        return " ".join(f"{purpose}, {first}pass {request.own('from', query)}." for purpose, query in ways.items())
    return f"Save only the rows that count, under a header such as {','.join(r.word for r in request.shape.roles[:3])}."


def _literal(text: str) -> str:
    return "chr(9)" if text == "\t" else "'{}'".format(text.replace("'", "''"))


def _look(cell: str) -> tuple[bool, ...]:
    """The kinds of character in an id."""
    return cell[:1].isupper(), *(bool(re.search(kind, cell)) for kind in (r"[^\W\d_]", r"\d", r"[\W_]"))
