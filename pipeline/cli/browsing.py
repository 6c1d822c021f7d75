"""The commands `sql`, `status`, `runs` and `methods`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ..console import note
from .common import TEMPLATES, FormatOption, with_project
from .output import Format, Stream, cell, show

if TYPE_CHECKING:
    from .face import Terminal

commands = Typer()


@commands.command()
@with_project()
def sql(
    project: "Terminal",
    query: Annotated[str | None, Argument(help="Without one, DuckDB's own shell opens.")] = None,
    write: Annotated[bool, Option("--write", help="Allow changes to the database.")] = False,
    format: FormatOption = Format.table,
) -> None:
    """Run one query, or open a shell. Read-only unless --write.

    \b
    trustrec sql "select * from users order by distrusted_by desc limit 5"
    """
    show(project.sql(query or "", write=write), format)


@commands.command()
@with_project()
def status(project: "Terminal", format: FormatOption = Format.table) -> None:
    """Show what is loaded, propagated and run."""
    rows = project.status()
    if format == Format.table:
        (facts,) = rows.records()
        shown = {name: f"{v:g}" if isinstance(v, float) else cell(v) for name, v in facts.items() if v is not None}
        rows = Stream(["database", project.db], list(shown.items()))
    show(rows, format)


@commands.command()
@with_project()
def runs(
    project: "Terminal",
    drop: Annotated[list[int] | None, Option(metavar="RUN", help="Remove this run. May be repeated.")] = None,
    format: FormatOption = Format.table,
) -> None:
    """List the stored runs, or drop some.

    \b
    trustrec runs --drop 1 --drop 2
    """
    if drop:
        project.drop_runs(drop)
        note(f"Dropped run {', '.join(map(str, drop))}.")
    show(project.runs(), format)


@commands.command()
@with_project(*TEMPLATES)
def methods(project: "Terminal", format: FormatOption = Format.table) -> None:
    """List the predictors with their formulas and sources."""
    show(project.methods(), format)
