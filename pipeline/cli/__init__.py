"""The `trustrec` command."""

import logging
import sys
from typing import Annotated

import typer

from .. import __version__
from ..console import log, printable
from ..errors import TrustrecError
from . import browsing, data, demo, explaining, exporting, reporting, serving, stages

app = typer.Typer(
    name="trustrec",
    help="Predict ratings from who trusts and who distrusts whom. Start with `trustrec demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (demo, data, stages, reporting, serving, explaining, exporting, browsing):
    app.add_typer(module.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"trustrec {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    pass


def main() -> None:
    notes = logging.StreamHandler()
    log.addHandler(notes)
    log.setLevel(logging.INFO)
    try:
        app()
    except TrustrecError as error:
        sys.exit(f"Error: {printable(str(error), keep_lines=True)}")
