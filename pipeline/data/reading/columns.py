"""Finds what each column holds: as the user states it, by its name, or in a table without names by its place."""

import re
from itertools import product

from ...core import TrustrecError, option, unknown
from .cells import Cells, Column
from .request import Request
from .shapes import COUNT, FILTER, FLAGS, PREDICTION, RATING, TIME, TRUE_RATING, Role, by_name, plain_name
from .times import TimeStyle

type Places = dict[Role, Column]


def id_columns(names: list[str]) -> dict[str, int]:
    """The places of `user_id` and `item_id` among a query's columns. A lone column that names no user is the item."""
    found = {role.field: index for role, index in by_name(names, FILTER.roles).items()}
    return found or ({"item_id": 0} if len(names) == 1 else {})


class Layout:
    """The column of each role, and how its cells are spelled."""

    def __init__(self, cells: Cells, request: Request) -> None:
        self.cells, self.request, self.shape = cells, request, request.shape
        found = self._stated(request.columns) if request.columns else self._found()
        for role in self.shape.roles:
            if role not in found and not (role.optional or (role is RATING and request.allow_no_values)):
                raise self.unclear(f"it does not say which column is the {role.word}")
        self.places = {role: found[role] for role in self.shape.roles if role in found}
        self.fields = {role.field: column for role, column in self.places.items()}
        self.ids = [role.field for role in self.places if role.is_id]
        self.left_out = [column for column in cells.columns if column not in found.values()]
        # A row may stop short of remarks at its end, as Excel's sometimes do.
        last = next(column for column in reversed(cells.columns) if column in found.values() or column.is_numeric)
        self.least_width = request.published.fields if request.published else last.index + 1
        self.time = self._time_style(found[TIME]) if TIME in found else TimeStyle()
        self.value = self.fields.get("value")
        self.value_words = FLAGS if self.value and self.value.is_flags else self.shape.value_words
        is_decimal = re.compile(r"-?(0,\d+|\d+,(\d\d?|\d{4,}))").fullmatch
        self.decimal_comma = cells.decimal_comma or any(map(is_decimal, self.value.values if self.value else []))

    def unclear(self, cause: str, more: str = "") -> TrustrecError:
        cells, request, roles = self.cells, self.request, [role.word for role in self.shape.roles[:3]]
        shown = ", ".join(repr(cell[:30]) for cell in (cells.header if any(cells.names) else cells.first_row)[:12])
        example = request.own("columns", ",".join(f"{word}={place}" for place, word in enumerate(roles, 1)))
        fix = f"Say which column is which, by name or number, as in {example}."
        fix = request.if_load(fix, f"Give it a header such as {','.join(roles)}.")
        if request.option and not any(cells.names) and cells.width > 4 and cells.columns[4].time.is_sure:
            more = f"For the files of Extended Epinions, pass {option('layout', 'epinions-extended')}."
        return TrustrecError(f"{cells.label}: {cause}. It starts with {shown}. {fix} {more}".rstrip())

    def _found(self) -> Places:
        shape, columns = self.shape, self.cells.columns
        found = {role: columns[index] for role, index in by_name(self.cells.names, shape.roles).items()}
        self._refuse_foreign([column.name for role, column in found.items() if role.is_id])
        usable = [
            column for column in columns if column in found.values() or (column.values and not column.is_row_number)
        ]
        spare = [column for column in usable if column not in found.values()]
        for (role, column), other in product(found.items(), spare):
            if role.rank(other.name) == role.rank(column.name):
                raise self.unclear(f"{column} and {other} could each be the {role.word}")
        if shape is FILTER and not found and len(spare) > 1:
            raise self.unclear("it has several columns, and none is named item_id")

        is_named = set(shape.ids) <= set(found)
        for role, column in zip(shape.ids, spare if shape is FILTER else usable, strict=False):
            if role not in found and column in spare and not (column.is_flags and min(map(len, column.values)) > 1):
                found[role] = spare.pop(spare.index(column))
        if not (shape.value and set(shape.ids) <= set(found)):
            return found
        if shape.value not in found and (value := self._unnamed_value(found, spare)):
            found = {role: column for role, column in found.items() if column is not value} | {shape.value: value}
            spare = [column for column in spare if column is not value]
        if spare and not is_named:
            if TIME in found or len(spare) > 1 or not spare[0].time.is_sure:
                raise self.unclear(f"it is unclear which of its {len(usable)} columns is which")
            found[TIME] = spare[0]
        return found

    def _unnamed_value(self, found: Places, spare: list[Column]) -> Column | None:
        """The column of values, in a table where none has the usual name for that."""
        if spare and not spare[0].name and all(spare[0].index > column.index for column in found.values()):
            return None if spare[0].time.is_sure else spare[0]  # after the ids, without a header
        request, numeric = self.request, [column for column in spare if column.may_be_value]
        if self.shape.value is PREDICTION:
            scores = [column for column in numeric if plain_name(column.name) in ("score", "value")]
            if len(scores or numeric) > 1 or (TRUE_RATING in found and numeric and not scores):
                raise self.unclear(f"it is unclear whether {numeric[0]} is the prediction")
            ratings = [column for column in found.values() if plain_name(column.name) == "rating"]
            return next(iter(scores or numeric or ratings), None)
        if self.shape.value is RATING and numeric:
            is_count, longest = COUNT.rank(numeric[0].name) is not None, max(numeric[0].cells, key=len)[:20]
            if is_count and request.scale:
                return numeric[0]
            more = f"Load likes, plays or clicks with {option('events')}."
            more += f" If these are ratings, pass their {option('scale')}." if is_count else ""
            cause = f"{numeric[0]}, with values such as {longest!r}, may or may not be the rating"
            raise self.unclear(cause, request.if_load(more))
        return None

    def _stated(self, text: str) -> Places:
        """`user=2,item=film`, or `uid,film,stars` in the roles' order, or `item,user,-,rating` in the file's."""
        shape, cells, entries = self.shape, self.cells, [entry.strip() for entry in text.split(",")]
        header, plain = list(map(plain_name, cells.names)), list(map(plain_name, entries))
        stated = by_name(entries, shape.roles)
        required = shape.ids if len(stated) == sum(map(bool, plain)) else [r for r in shape.roles if not r.optional]
        if all("=" in entry for entry in entries):
            roles = {role.word: role for role in shape.roles}
            pairs = [[part.strip() for part in entry.split("=", 1)] for entry in entries]
            for word in (word for word, _ in pairs if word not in roles):
                raise unknown("column role", word, roles)
            stated = {roles[word]: self._index(column) for word, column in pairs}
            if len(stated) < len(pairs):
                raise self.unclear(f"'{text}' names one role twice")
        elif set(required) - set(stated) or (plain != header[: len(plain)] and set(plain) <= set(header) - {""}):
            stated = {role: self._index(entry) for role, entry in zip(shape.roles, entries, strict=False)}
        if max(stated.values()) >= cells.width:
            raise self.unclear(f"'{text}' asks for more than its {cells.width} columns")
        if len(set(stated.values())) < len(stated):
            raise self.unclear(f"'{text}' uses one column twice")
        return {role: cells.columns[index] for role, index in stated.items()}

    def _index(self, column: str) -> int:
        names = self.cells.header
        if column.isdecimal() and int(column):
            return int(column) - 1
        for spelling in (str, plain_name):
            if len(matches := [n for n, name in enumerate(names) if spelling(name) == spelling(column) != ""]) == 1:
                return matches[0]
        choices = [*filter(None, names), *(str(index + 1) for index in range(len(names)))]
        raise TrustrecError(f"{self.cells.label}: {unknown('column', column, choices)}")

    def _time_style(self, column: Column) -> TimeStyle:
        if stated := self.request.time_format:
            return TimeStyle(stated, stated)
        if (style := column.time).rival:
            either = f"Pass {option('time_format', style.format)} or {option('time_format', style.rival)}."
            raise TrustrecError(
                f"{self.cells.label}: in dates such as {min(column.values)!r}, "
                f"the day or the month may come first. {self.request.if_load(either, 'Write the dates as 2024-01-31.')}"
            )
        return style

    def _refuse_foreign(self, ids: list[str]) -> None:
        cells, request = self.cells, self.request
        for (holds, signs), name in product(self.shape.foreign.items(), ids if len(ids) == 2 else cells.names):
            if Role("other_id", "", signs).rank(name) is not None:
                fix = request.if_load(
                    f" Pass it as {option(holds)}, or else name its columns with {request.own('columns')}."
                )
                raise TrustrecError(f"{cells.label}: its header {name!r} says that it holds {holds}.{fix}")
