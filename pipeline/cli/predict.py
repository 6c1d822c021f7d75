"""The command `predict`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..core.console import note
from ..core.errors import TrustrecError
from ..core.formats import Format, Stream, show
from .options import (
    EVIDENCE,
    NETWORK,
    SEGMENTS,
    TEMPLATES,
    FormatOption,
    OutputOption,
    RawOption,
    SeedOption,
    UndatedOption,
    joined,
    with_project,
)

if TYPE_CHECKING:
    from .terminal import Terminal

RATING_METRICS = ("mae", "rmse", "coverage", "predicted")
LIST_METRICS = ("recall", "ndcg", "catalogue_coverage", "user_coverage", "users")


@with_project(*NETWORK, *EVIDENCE, *SEGMENTS, *TEMPLATES)
def predict(
    project: "Terminal",
    methods: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Such as cf,trust_cf@signed. See `trustrec methods`.")
    ] = None,
    split: Annotated[str | None, Option(help="loo (the default), holdout:0.2, kfold:5 or time:2003-01-31.")] = None,
    seed: SeedOption = 0,
    test: Annotated[str | None, Option(help="A file of ratings to hide, in place of a split.")] = None,
    undated_edges_known: UndatedOption = False,
    segment: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Score only these segments: names or SQL files.")
    ] = None,
    horizon: Annotated[
        list[str] | None, Option(metavar="HOPS", help="One run per horizon, such as 1,2,3 (default: as stored).")
    ] = None,
    fallback: Annotated[str | None, Option(help="A method to fill in where another has no prediction.")] = None,
    round: Annotated[bool, Option("--round", help="Snap predictions to the scale's steps.")] = False,
    imports: Annotated[
        list[str] | None, Option("--import", metavar="NAME=FILE", help="Score outside predictions too.")
    ] = None,
    no_predictions: Annotated[bool, Option("--no-predictions", help="Keep only the results.")] = False,
    top: Annotated[int | None, Option(help="Score lists of this length, by recall and NDCG.")] = None,
    pairs: Annotated[str | None, Option(help="Predict this file's (user, item) pairs, and store nothing.")] = None,
    output: OutputOption = None,
    raw: RawOption = False,
    format: FormatOption = Format.table,
    **settings: Any,
) -> None:
    """Predict hidden ratings, store the run and print its errors.

    --methods, --segment, --horizon and --import may be repeated.

    \b
    trustrec predict
    trustrec predict --methods cf,trust_cf@signed --split kfold:5 --fallback item_mean
    trustrec predict --methods trust_cf@trust --horizon 1,2,3 --segment cold_users
    trustrec predict --top 10
    trustrec predict --pairs pairs.csv --methods trust_cf@signed --fallback item_mean
    """
    results = project.predict(
        joined(methods),
        split=split,
        seed=seed,
        test=test,
        undated_edges_known=undated_edges_known,
        segment=joined(segment),
        horizon=joined(horizon),
        fallback=fallback,
        round=round,
        imports=_named_files(imports or []),
        predictions=not no_predictions,
        top=top,
        pairs=pairs,
        output=output,
        raw=raw,
        **settings,
    )
    if pairs is None:
        show_results(results, format, every_segment=bool(segment))
    else:
        show(results, format)


def show_results(results: Stream, format: Format, *, every_segment: bool = False) -> None:
    """People get the columns that say something; CSV and JSON get them all."""
    records = [row for row in results.records() if every_segment or row["segment"] == "all"]
    columns, of_lists = results.columns, "ndcg" in results.columns
    if format not in (Format.csv, Format.json):
        always = ["method", *(LIST_METRICS if of_lists else RATING_METRICS)]
        varying = [name for name in ("run_id", "horizon") if len({row["horizon"] for row in records}) > 1]
        present = [name for name in ("filled", "mae_spread") if any(row.get(name) is not None for row in records)]
        columns = [*varying, *(["segment"] if every_segment else []), *always, *present]
    show(Stream.of(records, columns), format)
    run_ids = ", ".join(dict.fromkeys(str(row["run_id"]) for row in records))
    relation = "list_results" if of_lists else "results"
    note(f"Stored as run {run_ids}. The relation `{relation}` has every segment and metric that was scored.")


def _named_files(imports: list[str]) -> dict[str, str]:
    named = {name: file for name, _, file in (text.partition("=") for text in imports)}
    if len(named) < len(imports) or not all(named.values()):
        raise TrustrecError("Write each import as --import NAME=FILE, with a name of its own.")
    return named
