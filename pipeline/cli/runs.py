"""The command `runs`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..core.console import note
from ..core.formats import Format, show
from .options import FormatOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal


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
