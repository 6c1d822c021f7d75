"""The options that commands share."""

import functools
import inspect
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..core.console import log
from .output import Format

FormatOption = Annotated[Format, Option("--format", help="How to print rows.")]
Seed = Annotated[int, Option(help="The seed of a random split.")]
SplitOption = Annotated[
    str | None, Option("--split", help="loo (the default), holdout:0.2, kfold:5 or time:2003-01-31.")
]


def _option(name: str, kind: Any, help: str, default: object = None) -> inspect.Parameter:
    annotation = Annotated[kind, Option(f"--{name.replace('_', '-')}", help=help)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


NETWORK = [
    _option("decay", str | None, "How weight falls with hops: linear (default), none or exponential."),
    _option("decay_rate", float | None, "The exponential decay's factor per hop (default 0.5)."),
    _option("conflicts", str | None, "Which conflicts drop a user from signed: any (default) or nearest."),
    _option("mole_threshold", float | None, "The score that passes trust on in moletrust (default 0.6)."),
]
EVIDENCE = [
    _option("threshold", float | None, "Trust up to this counts as 0 (default 0)."),
    _option("centre", str | None, "The means in Pearson's correlation: co-rated (default) or overall."),
    _option("epsilon", float | None, "How near a rater must be to earn trust (default: range / 5)."),
    _option("profile_threshold", float | None, "The earned trust that profile_filtered_cf asks (default 0.5)."),
]
SEGMENTS = [
    _option("min_stddev", float | None, "A controversial item's least standard deviation (default 0.9)."),
    _option("min_disagreement", float | None, "A controversial item's least disagreement (default 0.4)."),
    _option("min_ratings", int | None, "A controversial item's fewest ratings (default 20)."),
    _option("top_connected", int | None, "The most users in the segment top_connected (default 1000)."),
]
TEMPLATES = [_option("templates", Path | None, "A folder of your own predictors.")]
_PROJECT = [
    _option("db", str | None, "The database file (default: $TRUSTREC_DB, else trustrec.duckdb)."),
    _option("memory", str | None, "The most memory to use, such as 2GB."),
    _option("threads", int | None, "The most threads to use (default: all cores)."),
    _option("engine", str | None, "duckdb (the default) or spark."),
    _option("master", str | None, "Spark's master, such as yarn or spark://host:7077."),
    _option("warehouse", str | None, "The folder in which Spark keeps its tables."),
    _option("verbose", bool, "Show each SQL statement with its time.", False),
]


def with_project(*shared: inspect.Parameter) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the project as its first argument, and the `shared` options in its `**settings`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        _, *own = inspect.signature(command).parameters.values()
        parameters = [*(p for p in own if p.kind != p.VAR_KEYWORD), *shared, *_PROJECT]

        @functools.wraps(command)
        def run(*, verbose: bool, **options: Any) -> None:
            from .face import Terminal

            if verbose:
                log.setLevel(logging.DEBUG)
            opening = {option.name: options.pop(option.name, None) for option in _PROJECT + TEMPLATES}
            del opening["verbose"]
            with Terminal(**opening) as project:
                command(project, **options)

        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate
