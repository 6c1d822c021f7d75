"""The command `export`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..core.errors import TrustrecError
from ..core.formats import Format, show
from .options import FormatOption, RawOption, SeedOption, UndatedOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal


@with_project()
def export(
    project: "Terminal",
    output: Annotated[str, Option("--output", "-o", help="A .parquet, .csv or .xlsx file; for a split, a folder.")],
    what: Annotated[str | None, Argument(metavar="[RELATION_OR_QUERY]")] = None,
    split: Annotated[str | None, Option(help="Write the folds of holdout:0.2, kfold:5 or time:2003-01-31.")] = None,
    seed: SeedOption = 0,
    undated_edges_known: UndatedOption = False,
    type: Annotated[str | None, Option(help="The files of a split: csv (default), parquet or xlsx.")] = None,
    raw: RawOption = False,
    format: FormatOption = Format.table,
) -> None:
    """Write a relation or a query to a file, or a split to a folder.

    \b
    trustrec export results --output results.xlsx
    trustrec export "select * from predictions where run_id = 1" --output run.parquet
    trustrec export --split kfold:5 --seed 0 --output folds
    """
    if split and not what:
        files = project.export_split(
            split, output, seed=seed, undated_edges_known=undated_edges_known, type=type or "csv", raw=raw
        )
    elif not what or split:
        raise TrustrecError("Say what to export: a relation such as `results`, a query, or --split. Give only one.")
    elif type:
        raise TrustrecError("--type is for a split. The ending of --output picks the format of one file.")
    else:
        files = project.export(what, output, raw=raw)
    show(files, format)
