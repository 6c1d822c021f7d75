"""Looks at the columns that a load would leave out, since one may say that some rows do not count."""

from collections.abc import Mapping

from ...core import TrustrecError, option
from ...db import Engine, Relation, sql
from .advice import ask, in_query, literal, select_roles
from .cells import Cells, Column
from .columns import Layout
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
# Values that take a row back, and those that say that an edge does not hold yet or any more.
UNDOING = set("unfollow unfriend unblock unmute".split())
WITHDRAWN = {*OFF, *UNDOING, *"delete remove unlike dislike".split()} - {"pending"}
NOT_IN_FORCE = set("pending requested request invited declined denied ignored inactive expired muted".split())
# In a filter: words that say whether an item is on offer, and columns that describe it even if they match users' ids.
OFFERED = set("stock instock available availability unavailable sold discontinued published visible hidden".split())
OF_ITEM = set("author artist creator owner seller vendor brand category genre year price cost stock quantity".split())
OF_ITEM |= set("qty count rank position priority score rating ratings mean stddev disagreement support".split())


def check_left_out(engine: Engine, layout: Layout) -> None:
    """Whether a column says that some rows do not count, or could be the value. One query settles all such columns."""
    shape, tests, causes, weight, or_else = layout.shape, [], [], "", "To load all rows alike"
    for column in [*layout.left_out, *([layout.value] if layout.value and shape.sign else [])]:
        name, seen = {*words(column.name), plain_name(column.name)}, _cells_that_may_matter(engine, layout, column)
        void = seen & UNDOING if column is layout.value else _cells_that_cancel(name, seen, layout)
        if void:
            kept = _condition_to_keep(in_query(layout, column), seen, void, has_ends=bool(name & ENDED))
            causes.append(f"{min(void)[:40]!r} in the column {column}")
            if shape is TRUST and name & BLOCKED and not (layout.value or weight):
                purpose, weight = "To read the blocked as distrust", f"if({kept}, 1, -1)"
            elif shape.sign and void <= UNDOING and not weight:  # in a log, such a row ends an earlier one
                value = f"{in_query(layout, layout.value)}::text" if layout.value else "'1'"
                purpose, weight = "To let such a row end the edge", f"if({kept}, {value}, '0')"
            else:
                tests.append(kept)
        elif _is_rating_of_events(layout, column) and len(stars := _numbers(seen)) > 1:
            number = f"replace({in_query(layout, column)}::text, ',', '.')"
            tests.append(f"coalesce(try_cast({number} as double) > {(min(stars) + max(stars)) / 2:g}, true)")
            causes.append(f"a rating as low as {min(stars):g} in the column {column}")
            or_else = f"To keep the ratings, load with {option('ratings')}. To count every row as a like"
        elif not layout.value and shape.value and column.may_be_value and _are_verdicts(seen):
            raise layout.unclear(f"{column} may or may not be the {shape.value.word}")
    if causes:
        query = select_roles(layout, {}, weight) + (f" where {' and '.join(tests)}" if tests else "")
        ways = {purpose if weight else "To load only the other rows": query}
        raise ask(layout, f"with {' or '.join(causes)}, a row may mean something else", ways, or_else)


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


def _cells_that_may_matter(engine: Engine, layout: Layout, column: Column) -> set[str]:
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


def _condition_to_keep(column: str, cells: set[str], void: set[str], *, has_ends: bool) -> str:
    """A condition that holds for tomorrow's file too: where it can, it names the cells that count."""
    is_open = void <= {*FALSE, *MISSING, *UNDOING} or len(cells - void) > 12
    test, listed = ("not in", void) if is_open else ("in", cells - void or {""})
    kept = f"lower(coalesce({column}::text, '')) {test} ({', '.join(map(literal, sorted(listed)))})"
    return f"({kept} or try_cast({column}::text as timestamp) > now())" if has_ends else kept


def _numbers(cells: set[str]) -> set[float]:
    return {float(cell.replace("−", "-").replace(",", ".")) for cell in cells if NUMBER.fullmatch(cell)}


def _are_verdicts(cells: set[str]) -> bool:
    """Flags, fractions or negative numbers, unlike a year or a price."""
    numbers = _numbers(cells) - {1}
    return cells <= {"", *FLAGS} or (bool(numbers) and (min(numbers) < 0 or max(numbers) < 1))


def _cells_that_cancel(name: set[str], cells: set[str], layout: Layout) -> set[str]:
    """Those with which a row may not count, in a column with these words in its name."""
    sign, unset = layout.shape.sign, cells & {*FALSE, *MISSING}
    if (name & OFF or (sign and name & ENDED) or (sign > 0 and name & BLOCKED)) and not name & {"count", "id"}:
        return cells - unset
    if (name & ON or (sign < 0 and name & BLOCKED)) and (unset & FALSE or cells - unset):
        return unset
    opposite, is_rated = TRUST_WORDS if sign < 0 else DISTRUST_WORDS, layout.shape is RATINGS and layout.value
    known = cells & (WITHDRAWN if is_rated else {*WITHDRAWN, *NOT_IN_FORCE, *opposite})
    return known or (cells - {max(cells)} if sign and "status" in name else set())  # any status of an edge may matter
