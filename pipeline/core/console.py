"""Notes and progress, on standard error."""

import logging
import math
import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import Progress, TimeElapsedColumn

log = logging.getLogger("trustrec")
LONG_SECONDS = 180
_is_shown = ContextVar("progress", default=False)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def note(message: str) -> None:
    """Tells the user something that is not a result."""
    log.info(printable(message, keep_lines=True))


def note_counts(counts: Mapping[str, int]) -> None:
    """Tells how often each thing happened, unless it never did."""
    for what, count in counts.items():
        if count:
            note(f"{what}: {count:,}.")


@contextmanager
def no_repeated_notes() -> Iterator[None]:
    """For work that does the same steps many times."""
    told: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        found = record.levelno != logging.INFO or record.msg not in told
        told.add(record.msg)
        return found

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


def announce_if_long(seconds: float, advice: str) -> bool:
    """Gives the estimate for work that takes more than a few minutes, and says whether it did."""
    if is_long := seconds > LONG_SECONDS:
        note(f"This will take about {math.ceil(seconds / 60):,} minutes: {advice}")
    return is_long


def printable(text: str, *, keep_lines: bool = False) -> str:
    """Spells out control characters, so that users' text cannot steer the terminal."""
    if keep_lines:
        return "\n".join(map(printable, text.split("\n")))
    return _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text)


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the work just done, in the units of `total`. Only the outermost one shows."""
    if _is_shown.get():
        yield lambda _: None
        return
    _is_shown.set(True)
    try:
        with _shown(description, total) as advance:
            yield advance
    finally:
        _is_shown.set(False)


@contextmanager
def _shown(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """A terminal gets a bar. A log file gets a line every ten seconds."""
    done, last_line = 0.0, time.monotonic()

    def write_line(amount: float) -> None:
        nonlocal done, last_line
        done += amount
        if total and time.monotonic() - last_line > 10:
            note(f"{description}: {done / total:.0%}")
            last_line = time.monotonic()

    if not (sys.stderr.isatty() and log.isEnabledFor(logging.INFO)) or log.isEnabledFor(logging.DEBUG):
        yield write_line
        return

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(description), total=total)
        yield lambda amount: bar.advance(task, amount)
