"""Tells from a sample how a column spells its times."""

import re
from dataclasses import dataclass
from datetime import datetime

from ...db import Query, sql

CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
DATES = (
    *("%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y", "%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y", "%d.%m.%Y"),
    *("%d.%m.%y", "%Y.%m.%d", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y", "%d %B %Y", "%B %d, %Y"),
)
UNIX_UNITS = {"seconds": 1, "milliseconds": 1e3, "microseconds": 1e6, "nanoseconds": 1e9}
EARLIEST_SECOND, LATEST_SECOND = 3e8, 4.2e9  # 1979 to 2103
DAYS = {"spreadsheet days": 25_569, "Julian days": 2_440_587.5}  # by the count on 1 January 1970
EARLIEST_DAY, LATEST_DAY = -5_569, 54_431  # 1954 to 2119


@dataclass(frozen=True)
class TimeStyle:
    """ISO 8601, unless it has a `format` or counts `microseconds` per unit from the unit `zero`."""

    description: str = ""
    format: str = ""
    microseconds: float = 0
    zero: float = 0
    is_sure: bool = True  # whether nothing but a time looks like this
    rival: str = ""  # a format that fits as well, with the month first

    def read(self, rows: Query) -> Query:
        """Adds the `time` that each row's `time_text` spells."""
        if self.format:
            formats = [self.format] if "%M" in self.format else [self.format + clock for clock in CLOCKS]
            timed = sql("data/reading/times/by_format", rows=rows, has_zone="%z" in self.format.lower())
            return timed.bind(formats=formats)
        return sql(f"data/reading/times/{'counted' if self.microseconds else 'iso'}", rows=rows, style=self)


PATTERNS = {
    r"\d{4}[-/]\d\d?[-/]\d\d?([ t].*)?|\d{8}t\d{4}.*": TimeStyle(),
    r"(19|20)\d\d[01]\d[0-3]\d": TimeStyle("%Y%m%d", "%Y%m%d"),
    r"(19|20)\d\d[01]\d[0-3]\d{7}": TimeStyle("%Y%m%d%H%M%S", "%Y%m%d%H%M%S"),
    r"(19|20)\d\d": TimeStyle("years", "%Y", is_sure=False),
}


def time_style(values: list[str]) -> TimeStyle:
    """The style of most of these values, which are in lower case."""
    for pattern, style in PATTERNS.items():
        if 2 * sum(bool(re.fullmatch(pattern, value)) for value in values) > len(values):
            return style
    numbers = [float(value.replace(",", ".")) for value in values if re.fullmatch(r"-?\d+([.,]\d*)?(e\+?\d+)?", value)]
    if 2 * len(numbers) > len(values):
        return _counted(sorted(numbers))
    likely = [date for date in DATES if any(_reads(value, date) for value in values[:5])]
    fits = {date: sum(_reads(value, date) for value in values) for date in likely}
    if not (best := [date for date in likely if fits[date] == max(fits.values())]):
        return TimeStyle(is_sure=False)
    return TimeStyle(best[0], best[0], rival=next((date for date in best[1:] if date.startswith("%m")), ""))


def _counted(numbers: list[float]) -> TimeStyle:
    for unit, zero in DAYS.items():
        if numbers[0] - zero >= EARLIEST_DAY and numbers[-1] - zero <= LATEST_DAY:
            return TimeStyle(unit, microseconds=86_400e6, zero=zero, is_sure=False)
    for unit, per_second in UNIX_UNITS.items():
        if EARLIEST_SECOND <= numbers[len(numbers) // 2] / per_second <= LATEST_SECOND:
            is_sure = numbers[len(numbers) // 10] / per_second >= EARLIEST_SECOND
            return TimeStyle(f"Unix {unit}", microseconds=1e6 / per_second, is_sure=is_sure)
    return TimeStyle("Unix seconds", microseconds=1e6, is_sure=False)


def _reads(value: str, date: str) -> bool:
    try:
        return bool(datetime.strptime(re.sub(r" \d\d?:\d\d.*", "", value), date))
    except ValueError:
        return False
