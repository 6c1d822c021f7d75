"""Tells from a sample how a column spells its times."""

import re
from dataclasses import dataclass
from datetime import datetime

from .shapes import MISSING

ISO = r"\d{4}[-/]\d\d?[-/]\d\d?([ T].*)?|\d{8}T\d{4}.*"
CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
DATES = (
    *(
        f"{order.replace('/', mark)}{mark}{year}"
        for order in ("%d/%m", "%m/%d")
        for mark in "/-"
        for year in ("%Y", "%y")
    ),
    *("%d.%m.%Y", "%d.%m.%y", "%Y.%m.%d", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y"),
    *("%d %B %Y", "%B %d, %Y"),
)
DIGITS = {r"(19|20)\d\d[01]\d[0-3]\d": "%Y%m%d", r"(19|20)\d\d[01]\d[0-3]\d{7}": "%Y%m%d%H%M%S"}
UNIX_UNITS = {"seconds": 1, "milliseconds": 1e3, "microseconds": 1e6, "nanoseconds": 1e9}
PLAUSIBLE_SECONDS = (3e8, 4.2e9)  # 1979 to 2103
# Counts of days, by the count on 1 January 1970. SQLite's are Julian.
DAYS = {"spreadsheet days": 25_569, "Julian days": 2_440_587.5}
PLAUSIBLE_DAYS = (-5_569, 54_431)  # 1954 to 2119


@dataclass(frozen=True)
class TimeStyle:
    """ISO 8601, unless it has `formats` or counts `microseconds` per unit from the unit `zero`."""

    description: str = ""
    formats: tuple[str, ...] = ()
    microseconds: float | None = None
    zero: float = 0
    # Nothing but a time looks like this.
    plain: bool = True
    # A date that reads as well with the day first as with the month first.
    ambiguous: str | None = None


def time_style(cells: list[str]) -> TimeStyle:
    values = [cell for cell in dict.fromkeys(cells) if cell.lower() not in MISSING]

    def mostly(pattern: str) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, value)) for value in values) > len(values)

    if mostly(ISO):
        return TimeStyle()
    for pattern, digits in DIGITS.items():
        if mostly(pattern):
            return TimeStyle(digits, (digits,))
    if mostly(r"(19|20)\d\d"):
        return TimeStyle("years", ("%Y",), plain=False)
    if mostly(number := r"-?\d+([.,]\d*)?([eE]\+?\d+)?"):
        return _counted(sorted(float(text.replace(",", ".")) for text in values if re.fullmatch(number, text)))
    return _written(values)


def _counted(numbers: list[float]) -> TimeStyle:
    for unit, zero in DAYS.items():
        if PLAUSIBLE_DAYS[0] <= numbers[0] - zero and numbers[-1] - zero <= PLAUSIBLE_DAYS[1]:
            return TimeStyle(unit, microseconds=86_400e6, zero=zero, plain=False)
    earliest, latest = PLAUSIBLE_SECONDS
    for unit, per_second in UNIX_UNITS.items():
        if earliest <= numbers[len(numbers) // 2] / per_second <= latest:
            plain = earliest <= numbers[len(numbers) // 10] / per_second
            return TimeStyle(f"Unix {unit}", microseconds=1e6 / per_second, plain=plain)
    return TimeStyle("Unix seconds", microseconds=1e6, plain=False)


def _written(values: list[str]) -> TimeStyle:
    likely = [date for date in DATES if any(_reads(value, date) for value in values[:5])]
    fits = {date: sum(_reads(value, date) for value in values) for date in likely}
    best = [date for date in likely if fits[date] == max(fits.values())]
    if not best:
        return TimeStyle(plain=False)
    both_orders = any(date.startswith("%m") for date in best) and best[0].startswith("%d")
    formats = tuple(best[0] + clock for clock in CLOCKS)
    return TimeStyle(best[0], formats, ambiguous=values[0] if both_orders else None)


def _reads(value: str, date: str) -> bool:
    try:
        datetime.strptime(re.sub(r" \d\d?:\d\d.*", "", value), date)
    except ValueError:
        return False
    return True
