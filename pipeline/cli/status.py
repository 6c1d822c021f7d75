"""The command `status`."""

from typing import TYPE_CHECKING

from ..core.formats import Format, Stream, cell, show
from .options import FormatOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal


@with_project()
def status(project: "Terminal", format: FormatOption = Format.table) -> None:
    """Show what is loaded, propagated and run."""
    rows = project.status()
    if format == Format.table:
        (facts,) = rows.records()
        shown = {name: f"{v:g}" if isinstance(v, float) else cell(v) for name, v in facts.items() if v is not None}
        rows = Stream(["database", project.db], list(shown.items()))
    show(rows, format)
