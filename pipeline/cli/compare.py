"""The command `compare`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..core.console import note
from ..core.formats import Format, Stream, show
from .options import FormatOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal


@with_project()
def compare(
    project: "Terminal",
    a: Annotated[str, Argument(help="A method, or RUN:METHOD.")],
    b: Annotated[str, Argument(help="The method to compare it with.")],
    run: Annotated[int | None, Option(help="The run to take them from (default: the newest that has them).")] = None,
    format: FormatOption = Format.table,
) -> None:
    """Say which of two methods has the lower error, per segment.

    \b
    trustrec compare trust_cf@trust cf
    trustrec compare 3:trust_cf@trust 1:trust_cf@trust
    """
    rows = project.compare(a, b, run=run)
    if format not in (Format.csv, Format.json):
        records = rows.records()
        note(
            "A is {a} (run {run_a}) and B is {b} (run {run_b}). The difference is A's MAE less B's on the ratings\n"
            "that both predict, with its 95% interval. only_a and only_b are the coverage that each adds.".format_map(
                records[0]
            )
        )
        for record in records:
            if record["p_value"] is not None and record["p_value"] < 0.0001:
                record["p_value"] = "<0.0001"
        rows = Stream.of(records, [c for c in rows.columns if c not in ("a", "run_a", "b", "run_b", "ratings")])
    show(rows, format)
