"""Puts the commands together, and turns whatever stops one into a message."""

import gc
import io
import logging
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..core.console import log, printable
from ..core.errors import TrustrecError
from ..core.terms import spelling
from ..core.version import VERSION
from .compare import compare
from .demo import demo
from .explain import explain
from .export import export
from .fetch import fetch
from .flags import Flags
from .load import load
from .methods import methods
from .predict import predict
from .propagate import propagate
from .recommend import recommend
from .report import report
from .runs import runs
from .sql import sql
from .status import status


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuses a repeat of an option that takes one value. Typer would keep the last, and say nothing."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and not getattr(option, "is_flag", False):
                raise TrustrecError(f"{option.opts[0]} is given {times} times, and takes one value. Give it once.")
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """In groups. Typer groups them only through Rich, which would double the time that --help takes."""
        groups: dict[str, list[tuple[str, str]]] = {}
        for option in self.get_params(ctx):
            if record := option.get_help_record(ctx):
                group = getattr(option, "rich_help_panel", None) or f"{option.param_type_name.capitalize()}s"
                groups.setdefault(group, []).append(record)
        for group, records in groups.items():
            with formatter.section(group):
                formatter.write_dl(records)


app = typer.Typer(
    name="trustrec",
    help="Predict ratings from who trusts and who distrusts whom. Start with `trustrec demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
COMMANDS: list[Callable[..., None]] = [
    *(demo, load, fetch, propagate, predict, compare, report),
    *(recommend, explain, export, sql, status, runs, methods),
]
for command in COMMANDS:
    app.command(cls=Command)(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"trustrec {VERSION}")
        raise typer.Exit


@app.callback()
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    context.call_on_close(partial(spelling.reset, spelling.set(Flags())))


def main() -> None:
    _prepare_streams()
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that drafts are removed
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    # Typer would build every command's options, though only one command runs.
    chosen = [one for one in app.registered_commands if one.callback and [one.callback.__name__] == sys.argv[1:2]]
    app.registered_commands = chosen or app.registered_commands
    try:
        try:
            app()
        finally:
            gc.freeze()  # spares a last search through them all
            sys.stdout.flush()
    except TrustrecError as error:
        sys.exit(f"Error: {printable(str(error), keep_lines=True)}")
    except OSError as error:  # the project has explained those of any other file
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would fail again as it exits
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: Cannot write the output: {error.strerror}.")


def _prepare_streams() -> None:
    """Files and pipes get UTF-8, which holds every id. A terminal gets an escape for what it cannot show."""
    if sys.stdout is None:  # it is closed, and a write must fail
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
