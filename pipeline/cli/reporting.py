"""The commands `compare` and `report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ..core.console import note
from .common import FormatOption, with_project
from .output import Format, Stream, show

if TYPE_CHECKING:
    from .face import Terminal

commands = Typer()
Output = Annotated[Path, Option(help="The HTML file to write.")]


@commands.command()
@with_project()
def compare(
    project: "Terminal",
    a: Annotated[str, Argument(help="A method, or RUN:METHOD.")],
    b: Annotated[str, Argument(help="The method to compare it with.")],
    run: Annotated[int | None, Option(help="The run to take them from (default: the newest that has them).")] = None,
    format: FormatOption = Format.table,
) -> None:
    """Say which of two methods has the lower error, per segment.

    \b
    trustrec compare trust_cf@trust cf
    trustrec compare 3:trust_cf@trust 1:trust_cf@trust
    """
    rows = project.compare(a, b, run=run)
    if format not in (Format.csv, Format.json):
        records = rows.records()
        note(
            "A is {a} (run {run_a}) and B is {b} (run {run_b}). The difference is A's MAE less B's on the ratings\n"
            "that both predict, with its 95% interval. only_a and only_b are the coverage that each adds.".format_map(
                records[0]
            )
        )
        for record in records:
            if record["p_value"] is not None and record["p_value"] < 0.0001:
                record["p_value"] = "<0.0001"
        rows = Stream.of(records, [c for c in rows.columns if c not in ("a", "run_a", "b", "run_b", "ratings")])
    show(rows, format)


@commands.command()
@with_project()
def report(
    project: "Terminal",
    output: Output = Path("report.html"),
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
