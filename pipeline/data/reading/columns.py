"""Finds what each column holds: as the user states it, by its name, or in a table without names by its place."""

import re
from dataclasses import dataclass

from ...core.errors import TrustrecError, unknown
from ...core.terms import option
from .cells import Cells
from .header import Sample, by_name
from .request import Request
from .shapes import (
    COUNT,
    DISTRUST_WORDS,
    FILTER,
    FLAGS,
    PREDICTION,
    RATING,
    TIME,
    TRUE_RATING,
    TRUST_WORDS,
    Role,
    is_value,
    plain_name,
    words,
)
from .times import CLOCKS, TimeStyle, time_style

Places = dict[Role, int]


@dataclass(frozen=True)
class Layout:
    """The columns of the roles, and how their cells are spelled."""

    places: Places
    least_width: int  # a row may stop short of remarks at its end, as Excel's sometimes do
    time: TimeStyle
    value_words: dict[str, int]
    decimal_comma: bool
    whole_ids: list[Role]  # columns of whole numbers, where 11.0 is 11


def id_columns(names: list[str]) -> dict[str, int]:
    """The places of `user_id` and `item_id` among a query's columns. A lone column that names no user is the item."""
    found = {role.field: index for role, index in by_name(names, FILTER.roles).items()}
    return found or ({"item_id": 0} if len(names) == 1 else {})


def choose_layout(cells: Cells, request: Request) -> Layout:
    sample, shape = cells.sample, request.shape
    found = _stated(cells, request, request.columns) if request.columns else _found(cells, request)
    places = {role: found[role] for role in shape.roles if role in found}
    for role in shape.roles:
        if role not in places and not (role.optional or (role is RATING and request.allow_no_values)):
            raise unclear(cells, request, f"it does not say which column is the {role.word}")
    values = list({*sample.columns[places[shape.value]]}) if shape.value in places else []
    value_words = dict.fromkeys(TRUST_WORDS, 1) | dict.fromkeys(DISTRUST_WORDS, -1) if shape.sign else {}
    needed = [index for index in range(sample.width) if index in places.values() or is_numeric(sample, index)]
    return Layout(
        places,
        request.published.fields if request.published else needed[-1] + 1,
        _time(cells, request, sample.columns[places[TIME]]) if TIME in places else TimeStyle(),
        FLAGS if _are_flags(values) else value_words,
        cells.decimal_comma or any(re.fullmatch(r"-?(0,\d+|\d+,(\d\d?|\d{4,}))", value) for value in values),
        [r for r, n in places.items() if all(re.fullmatch(r"(0|[1-9]\d*)(\.0+)?|", c) for c in {*sample.columns[n]})],
    )


def is_numeric(sample: Sample, index: int) -> bool:
    """Whether a column could be a rating or a weight, unlike remarks."""
    filled = [cell.lower() for cell in sample.columns[index] if cell]
    return bool(filled) and 2 * sum(is_value(cell.split()[0]) or cell in FLAGS for cell in filled) >= len(filled)


def is_key_or_time(sample: Sample, index: int) -> bool:
    name = words(sample.names[index])
    is_key = name[-1:] in (["id"], ["key"], ["index"], ["rowid"]) or _is_row_number(sample, index)
    return is_key or time_style(sample.columns[index]).plain


def unclear(cells: Cells, request: Request, cause: str, more: str = "") -> TrustrecError:
    sample, roles = cells.sample, [role.word for role in request.shape.roles[:3]]
    shown = ", ".join(repr(cell[:30]) for cell in (sample.names if any(sample.names) else sample.first_row)[:12])
    example = request.own("columns", ",".join(f"{word}={place}" for place, word in enumerate(roles, 1)))
    fix = request.fix(
        f"Say which column is which, by name or number, as in {example}.",
        f"Give it a header such as {','.join(roles)}.",
    )
    if request.option and not any(sample.names) and sample.width > 4 and time_style(sample.columns[4]).plain:
        more = f"For the files of Extended Epinions, pass {option('layout', 'epinions-extended')}."
    return TrustrecError(f"{cells.label}: {cause}. It starts with {shown}. {fix} {more}".rstrip())


def _found(cells: Cells, request: Request) -> Places:
    sample, shape, names = cells.sample, request.shape, cells.sample.names
    found = by_name(names, shape.roles)
    _refuse_foreign(cells, request, found)
    usable = [n for n in range(sample.width) if any(sample.columns[n]) and not _is_row_number(sample, n)]
    spare = [index for index in usable if index not in found.values()]
    for role, index in found.items():
        for other in (other for other in spare if role.rank(names[other]) == role.rank(names[index])):
            raise unclear(
                cells, request, f"{sample.name(index)} and {sample.name(other)} could each be the {role.word}"
            )
    if shape is FILTER and not found and len(spare) > 1:
        raise unclear(cells, request, "it has several columns, and none is named item_id")

    is_named = all(role in found for role in shape.ids)
    for role, index in zip(
        shape.ids, sorted({*usable, *found.values()}) if shape is not FILTER else spare, strict=False
    ):
        if role not in found and index in spare and not _are_flags(sample.columns[index], least_length=2):
            found[role] = spare.pop(spare.index(index))
    if not (shape.value and set(shape.ids) <= set(found)):
        return found
    if shape.value not in found and (value := _unnamed_value(cells, request, found, spare)) is not None:
        found = {role: index for role, index in found.items() if index != value} | {shape.value: value}
        spare = [index for index in spare if index != value]
    if spare and not is_named:
        if TIME in found or len(spare) > 1 or not time_style(sample.columns[spare[0]]).plain:
            raise unclear(cells, request, f"it is unclear which of its {len(usable)} columns is which")
        found[TIME] = spare[0]
    return found


def _unnamed_value(cells: Cells, request: Request, found: Places, spare: list[int]) -> int | None:
    """The column of values, in a table where none has the usual name for that."""
    sample, role = cells.sample, request.shape.value
    if spare and not sample.names[spare[0]] and spare[0] > max(found.values()):  # after the ids, without a header
        return None if time_style(sample.columns[spare[0]]).plain else spare[0]
    numeric = [index for index in spare if is_numeric(sample, index) and not is_key_or_time(sample, index)]
    if role is PREDICTION:
        scores = [index for index in numeric if plain_name(sample.names[index]) in ("score", "value")]
        if len(scores or numeric) > 1 or (TRUE_RATING in found and numeric and not scores):
            raise unclear(cells, request, f"it is unclear whether {sample.name(numeric[0])} is the prediction")
        is_only_rating = TRUE_RATING in found and plain_name(sample.names[found[TRUE_RATING]]) == "rating"
        return next(iter(scores or numeric), found[TRUE_RATING] if is_only_rating else None)
    if role is RATING and numeric:
        name, is_count = sample.name(numeric[0]), COUNT.rank(sample.names[numeric[0]]) is not None
        if is_count and request.scale:
            return numeric[0]
        longest = max(sample.columns[numeric[0]], key=len)[:20]
        more = request.fix(f"Load likes, plays or clicks with {option('events')}.")
        more += request.fix(f" If these are ratings, pass their {option('scale')}.") if is_count else ""
        raise unclear(
            cells, request, f"{name}, with values such as {longest[:20]!r}, may or may not be the rating", more
        )
    return None


def _stated(cells: Cells, request: Request, columns: str) -> Places:
    """`user=2,item=film`, or `uid,film,stars` in the roles' order, or `item,user,-,rating` in the file's."""
    shape, entries = request.shape, [entry.strip() for entry in columns.split(",")]
    header, plain = list(map(plain_name, cells.sample.names)), list(map(plain_name, entries))
    stated = by_name(entries, shape.roles)
    required = shape.ids if len(stated) == sum(map(bool, plain)) else [r for r in shape.roles if not r.optional]
    says_roles = set(required) <= set(stated)
    if all("=" in entry for entry in entries):
        roles = {role.word: role for role in shape.roles}
        pairs = [[part.strip() for part in entry.split("=", 1)] for entry in entries]
        for word in (word for word, _ in pairs if word not in roles):
            raise unknown("column role", word, roles)
        stated = {roles[word]: _index(cells, column) for word, column in pairs}
        if len(stated) < len(pairs):
            raise unclear(cells, request, f"'{columns}' names one role twice")
    elif not says_roles or (plain != header[: len(plain)] and set(plain) <= set(header) - {""}):
        stated = {role: _index(cells, entry) for role, entry in zip(shape.roles, entries, strict=False)}
    if max(stated.values()) >= cells.sample.width:
        raise unclear(cells, request, f"'{columns}' asks for more than its {cells.sample.width} columns")
    if len(set(stated.values())) < len(stated):
        raise unclear(cells, request, f"'{columns}' uses one column twice")
    return stated


def _index(cells: Cells, column: str) -> int:
    names = cells.sample.header
    if column.isdecimal() and int(column):
        return int(column) - 1
    for spelling in (str, plain_name):
        if len(matches := [n for n, name in enumerate(names) if spelling(name) == spelling(column) != ""]) == 1:
            return matches[0]
    choices = [*filter(None, names), *(str(index + 1) for index in range(len(names)))]
    raise TrustrecError(f"{cells.label}: {unknown('column', column, choices)}")


def _time(cells: Cells, request: Request, column: list[str]) -> TimeStyle:
    if stated := request.time_format:
        return TimeStyle(stated, tuple(stated + clock for clock in CLOCKS) if "%M" not in stated else (stated,))
    style = time_style(column)
    if style.ambiguous:
        month_first = style.description.replace("%d", "%M").replace("%m", "%d").replace("%M", "%m")
        either = f"Pass {option('time_format', style.description)} or {option('time_format', month_first)}."
        raise TrustrecError(
            f"{cells.label}: in dates such as {style.ambiguous!r}, the day or the month may come first. "
            + request.fix(either, "Write the dates as 2024-01-31.")
        )
    return style


def _refuse_foreign(cells: Cells, request: Request, found: Places) -> None:
    ids = [cells.sample.names[index] for role, index in found.items() if role.is_id]
    for holds, signs in request.shape.foreign.items():
        for name in ids if len(ids) == 2 else cells.sample.names:
            if Role("other_id", "", signs).rank(name) is not None:
                fix = f" Pass it as {option(holds)}, or else name its columns with {request.own('columns')}."
                raise TrustrecError(f"{cells.label}: its header {name!r} says that it holds {holds}.{request.fix(fix)}")


def _are_flags(cells: list[str], least_length: int = 1) -> bool:
    return any(cells) and all(len(cell) >= least_length and cell.lower() in FLAGS for cell in cells if cell)


def _is_row_number(sample: Sample, index: int) -> bool:
    """As pandas and R write them."""
    name = plain_name(sample.names[index])
    return name == "indexlevel0" or (index == 0 and any(sample.names) and name in ("", "unnamed0"))
