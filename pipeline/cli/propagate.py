"""The command `propagate`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..core.formats import Format, show
from .options import NETWORK, FormatOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal


@with_project(*NETWORK)
def propagate(
    project: "Terminal",
    networks: Annotated[
        list[str] | None,
        Option(
            metavar="NAMES",
            help="Any of trust (which brings debugged), signed, moletrust, tidaltrust, direct (default: trust,signed).",
        ),
    ] = None,
    format: FormatOption = Format.table,
    **settings: Any,
) -> None:
    """Store the networks, in place of the earlier ones.

    \b
    trustrec propagate --horizon 3
    trustrec propagate --networks signed --conflicts nearest --decay none
    """
    show(project.propagate(networks=",".join(networks or ["trust,signed"]), **settings), format)
