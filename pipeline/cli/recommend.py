"""The command `recommend`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..core.formats import Format, show
from ..core.settings import Repeated
from .options import EVIDENCE, NETWORK, TEMPLATES, FormatOption, OutputOption, RawOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal


@with_project(*NETWORK, *EVIDENCE, *TEMPLATES)
def recommend(
    project: "Terminal",
    user: Annotated[str | None, Argument(help="The user's id.")] = None,
    n: Annotated[int, Option("--top", "-n", help="The length of a list.")] = 10,
    method: Annotated[
        str | None, Option(help="A ranker or a predictor (default: mixed@direct). See `trustrec methods`.")
    ] = None,
    candidates: Annotated[
        list[str] | None,
        Option(metavar="ITEMS", help="List only these: a file or a query of item_id, or of user_id and item_id."),
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="ITEMS", help="Never list these: a file or a query, likewise.")
    ] = None,
    all: Annotated[bool, Option("--all", help="Make every user's list.")] = False,
    output: OutputOption = None,
    raw: RawOption = False,
    format: FormatOption = Format.table,
    **settings: Any,
) -> None:
    """List the best items that a user has not rated. It only reads the database.

    --candidates and --exclude may be repeated, and each then holds the rows of all its values.

    \b
    trustrec recommend ann -n 5
    trustrec recommend ann --method trust_cf@signed --exclude sold_out.csv
    trustrec recommend ann --candidates "select item_id from items where ratings >= 5"
    trustrec recommend --all --output lists.parquet
    """
    options = {"method": method, "candidates": _combined(candidates), "exclude": _combined(exclude), **settings}
    show(project.recommend(user, n, all=all, output=output, raw=raw, **options), format)


def _combined(values: list[str] | None) -> str | Repeated | None:
    if not values:
        return None
    return Repeated(values) if len(values) > 1 else values[0]
