"""The `trustrec` command."""

import logging
import sys
from functools import partial
from typing import Annotated

import typer

from .. import __version__
from ..core.console import log, printable
from ..core.errors import TrustrecError
from ..core.terms import spelling
from . import browsing, data, demo, explaining, exporting, load, reporting, serving, stages
from .flags import Flags

app = typer.Typer(
    name="trustrec",
    help="Predict ratings from who trusts and who distrusts whom. Start with `trustrec demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (demo, load, data, stages, reporting, serving, explaining, exporting, browsing):
    app.add_typer(module.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"trustrec {__version__}")
        raise typer.Exit


@app.callback()
def options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    context.call_on_close(partial(spelling.reset, spelling.set(Flags())))


def main() -> None:
    notes = logging.StreamHandler()
    log.addHandler(notes)
    log.setLevel(logging.INFO)
    try:
        app()
    except TrustrecError as error:
        sys.exit(f"Error: {printable(str(error), keep_lines=True)}")
