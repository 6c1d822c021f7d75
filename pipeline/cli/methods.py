"""The command `methods`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..core.console import printable
from ..core.errors import TrustrecError
from ..core.formats import Format, show
from .options import EVIDENCE, NETWORK, TEMPLATES, FormatOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal


@with_project(*NETWORK, *EVIDENCE, *TEMPLATES)
def methods(
    project: "Terminal",
    name: Annotated[str | None, Argument(help="Such as cf or trust_cf@signed.")] = None,
    sql: Annotated[bool, Option("--sql", help="Print one query for its leave-one-out predictions.")] = False,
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
        print(printable(project.method_sql(name, **settings).expandtabs(4), keep_lines=True))
    elif name is not None and format == Format.table:
        (facts,) = project.methods(name).records()
        for field, value in facts.items():
            if value:
                print(f"{field:<12}{printable(value, keep_lines=True)}".replace("\n", "\n" + " " * 12))
    else:
        show(project.methods(name), format)
