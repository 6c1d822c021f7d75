"""The command `sql`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ..core.console import printable
from ..core.formats import Format, show
from .options import FormatOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal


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
