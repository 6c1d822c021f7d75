"""The command `report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..core.console import note
from .options import (
    PageOption,
    with_project,
)

if TYPE_CHECKING:
    from .terminal import Terminal


@with_project()
def report(
    project: "Terminal",
    output: PageOption = Path("report.html"),
    run: Annotated[
        list[int] | None, Option(help="A run to report on. May be repeated (default: all runs of the newest data).")
    ] = None,
    tables: Annotated[Path | None, Option(help="A folder for the tables as Markdown, CSV and LaTeX.")] = None,
) -> None:
    """Write the findings as one HTML file that works offline.

    \b
    trustrec report --output findings.html --tables tables
    """
    project.report(output, runs=run or (), tables=tables)
    note(f"The report is {output}.")
