"""The options that commands share."""

import functools
import inspect
import logging
from collections.abc import Callable
from dataclasses import Field, fields
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..core.console import log
from ..core.formats import Format
from ..core.settings import EvidenceSettings, NetworkSettings, SegmentSettings, Settings
from .flags import Flags

FormatOption = Annotated[Format, Option("--format", help="How to print rows.")]
OutputOption = Annotated[str | None, Option("--output", "-o", help="Write the rows to a .parquet, .csv or .xlsx file.")]
PageOption = Annotated[Path, Option(help="The HTML file to write.")]
RawOption = Annotated[
    bool, Option("--raw", help="In CSV, put no apostrophe before text that a spreadsheet would run as a formula.")
]
SeedOption = Annotated[int, Option(help="The seed of a random split.")]
UndatedOption = Annotated[
    bool, Option("--undated-edges-known", help="Let a time split know the edges that have no time.")
]


def _option(name: str, kind: Any, help: str, group: str | None, default: object = None) -> inspect.Parameter:
    annotation = Annotated[kind | None, Option(Flags().option(name), help=help, rich_help_panel=group)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _settings(kind: type[Settings], group: str) -> list[inspect.Parameter]:
    def described(setting: Field[Any]) -> str:
        choices = f": {', '.join(setting.metadata['choices'])}" if "choices" in setting.metadata else ""
        default = "" if setting.default is None else f" (default: {setting.default})"
        return f"{setting.metadata['help'].removesuffix('.')}{choices}{default}."

    return [_option(setting.name, setting.metadata["type"], described(setting), group) for setting in fields(kind)]


NETWORK = _settings(NetworkSettings, "Networks (other commands default to the last propagate's settings)")
EVIDENCE = _settings(EvidenceSettings, "Methods")
SEGMENTS = _settings(SegmentSettings, "Segments")
TEMPLATES = [_option("templates", Path, "A folder of your own predictors.", "Methods")]
_VERBOSE = _option("verbose", bool, "Show each SQL statement with its time.", "Database", False)
_PROJECT = [
    _option("db", str, "The database file (default: $TRUSTREC_DB, else trustrec.duckdb).", "Database"),
    _option("memory", str, "The most memory to use, such as 2GB.", "Database"),
    _option("threads", int, "The most threads to use (default: all cores).", "Database"),
    _option("engine", str, "duckdb (the default) or spark.", "Spark"),
    _option("master", str, "Spark's master, such as yarn or spark://host:7077.", "Spark"),
    _option("warehouse", str, "The folder in which Spark keeps its tables.", "Spark"),
]


def with_project(*shared: inspect.Parameter) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the project as its first argument, and in its `**settings` the `shared` options that were given.

    An option that the command declares itself takes the place of a shared one.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        _, *declared = inspect.signature(command).parameters.values()
        own = {parameter.name: parameter for parameter in declared if parameter.kind != parameter.VAR_KEYWORD}
        parameters = [*own.values(), *(option for option in shared if option.name not in own), *_PROJECT, _VERBOSE]

        @functools.wraps(command)
        def run(*, verbose: bool, **options: Any) -> None:
            from .terminal import Terminal

            if verbose:
                log.setLevel(logging.DEBUG)
            opening = {option.name: options.pop(option.name, None) for option in _PROJECT + TEMPLATES}
            with Terminal(**opening) as project:
                command(project, **{name: value for name, value in options.items() if name in own or value is not None})

        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def joined(values: list[str] | None) -> str | None:
    """An option that takes `a,b` may also be given once for `a` and once for `b`."""
    return ",".join(values) if values else None
