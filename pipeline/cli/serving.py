"""The command `recommend`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from .common import EVIDENCE, NETWORK, TEMPLATES, FormatOption, with_project
from .exporting import RawOption
from .output import Format, show

if TYPE_CHECKING:
    from .face import Terminal

commands = Typer()


@commands.command()
@with_project(*NETWORK, *EVIDENCE, *TEMPLATES)
def recommend(
    project: "Terminal",
    user: Annotated[str | None, Argument(help="The user's id.")] = None,
    n: Annotated[int, Option("--top", "-n", help="The length of a list.")] = 10,
    method: Annotated[
        str | None, Option(help="A ranker or a predictor (default: mixed@direct). See `trustrec methods`.")
    ] = None,
    candidates: Annotated[
        str | None, Option(help="List only these: a file or a query of item_id, or of user_id and item_id.")
    ] = None,
    exclude: Annotated[str | None, Option(help="Never list these: a file or a query, likewise.")] = None,
    all: Annotated[bool, Option("--all", help="Make every user's list.")] = False,
    output: Annotated[str | None, Option("--output", "-o", help="Write to a .parquet, .csv or .xlsx file.")] = None,
    raw: RawOption = False,
    horizon: Annotated[int | None, Option(help="The most hops to follow (default: as stored).")] = None,
    format: FormatOption = Format.table,
    **settings: Any,
) -> None:
    """List the best items that a user has not rated. It only reads the database.

    \b
    trustrec recommend ann -n 5
    trustrec recommend ann --method trust_cf@signed --exclude sold_out.csv
    trustrec recommend ann --candidates "select item_id from items where ratings >= 5"
    trustrec recommend --all --output lists.parquet
    """
    options = {"method": method, "candidates": candidates, "exclude": exclude, "horizon": horizon, **settings}
    show(project.recommend(user, n, all=all, output=output, raw=raw, **options), format)
