"""The commands `sql`, `status`, `runs` and `methods`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from ..core.console import note, printable
from ..core.errors import TrustrecError
from .common import EVIDENCE, NETWORK, TEMPLATES, FormatOption, with_project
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
    trustrec sql < script.sql
    """
    if query is None:
        raise Exit(project.shell(write=write, mode=None if format == Format.table else format))
    rows = project.sql(query, write=write)
    if format == Format.table and rows.columns == ["explain_key", "explain_value"]:
        for _, plan in rows.rows:
            print(printable(plan, keep_lines=True))
    else:
        show(rows, format)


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
        note(f"Dropped run {', '.join(map(str, dict.fromkeys(drop)))}.")
    show(project.runs(), format)


@commands.command()
@with_project(*NETWORK, *EVIDENCE, *TEMPLATES)
def methods(
    project: "Terminal",
    name: Annotated[str | None, Argument(help="Such as cf or trust_cf@signed.")] = None,
    sql: Annotated[bool, Option("--sql", help="Print one query for its leave-one-out predictions.")] = False,
    horizon: Annotated[int | None, Option(help="The most hops to follow (default: as stored).")] = None,
    format: FormatOption = Format.table,
    **settings: Any,
) -> None:
    """List the methods with formula and source, or show one.

    \b
    trustrec methods split_cf
    trustrec methods split_cf@signed --sql
    """
    if sql:
        if name is None:
            raise TrustrecError("--sql needs a method, as in `trustrec methods trust_cf@trust --sql`.")
        print(printable(project.method_sql(name, horizon=horizon, **settings).expandtabs(4), keep_lines=True))
    elif name is not None and format == Format.table:
        (facts,) = project.methods(name).records()
        for field, value in facts.items():
            if value:
                print(f"{field:<12}{printable(value, keep_lines=True)}".replace("\n", "\n" + " " * 12))
    else:
        show(project.methods(name), format)
