"""Puts the commands together, and turns whatever stops one into a message."""

import gc
import io
import logging
import os
import signal
import sys
from functools import partial
from typing import Any

import click

from ..core import TrustrecError, printable
from ..core.console import log
from ..core.terms import spelling
from ..core.version import VERSION
from .browsing import export, methods, runs, sql, status
from .flags import Flags
from .loading import demo, fetch, forget, load, propagate
from .measuring import compare, predict, report, signs, study
from .serving import explain, fit, people, recommend, similar

COMMANDS = [demo, load, fetch, study, propagate, predict, signs, compare, report]
COMMANDS += [fit, recommend, similar, people, explain, export, sql, status, runs, methods, forget]
_signals: list[int] = []  # those that asked the program to stop


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order of use, not of the alphabet."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        ctx.call_on_close(partial(spelling.reset, spelling.set(Flags())))
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(128 + max(_signals, default=signal.SIGINT))  # Click's own status would be that of an error


@click.group("trustrec", cls=Program, commands=COMMANDS)
@click.version_option(VERSION, message="trustrec %(version)s", help="Show the version.")
def app() -> None:
    """Predict ratings from who trusts and who distrusts whom. Start with `trustrec demo`."""


def main() -> None:
    _prepare_streams()
    assert logging.lastResort  # it looks up sys.stderr each time, so that notes appear above a progress bar
    logging.lastResort.setLevel(logging.NOTSET)
    log.addHandler(logging.lastResort)
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, _stop)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, _stop)
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    try:
        try:
            app()
        except Exception:
            if _signals:  # DuckDB makes an error of its own of an exception that passes through it
                sys.exit(128 + max(_signals))
            raise
        finally:
            gc.freeze()  # spares a last search through them all
            sys.stdout.flush()
    except TrustrecError as error:
        sys.exit(f"Error: {printable(str(error), keep_lines=True)}")
    except OSError as error:  # the project has explained those of any other file
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would fail again as it exits
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: Cannot write the output: {error.strerror}.")


def _stop(number: int, _: object) -> None:
    """Raises an exception, so that the work is undone and drafts are removed."""
    _signals.append(number)
    raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)


def _prepare_streams() -> None:
    """Files and pipes get UTF-8, which holds every id. A terminal gets an escape for what it cannot show."""
    if sys.stdout is None:  # it is closed, and a write must fail
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
