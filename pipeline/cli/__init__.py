"""The `trustrec` command."""

import logging
import sys

import typer

from ..console import log, printable
from ..errors import TrustrecError
from . import browsing, data, explaining, exporting, reporting, serving, stages

app = typer.Typer(
    name="trustrec",
    help="Predict ratings from who trusts and who distrusts whom. Start with `trustrec demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (reporting, data, stages, serving, explaining, exporting, browsing):
    app.add_typer(module.commands)


def main() -> None:
    notes = logging.StreamHandler()
    log.addHandler(notes)
    log.setLevel(logging.INFO)
    try:
        app()
    except TrustrecError as error:
        sys.exit(f"Error: {printable(str(error), keep_lines=True)}")
