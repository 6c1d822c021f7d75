"""How a command declares its options, and how it gets its project.

An option has the name of the argument in `Project` that it goes to. Only those that were given are passed on, so the
defaults are the project's.
"""

import logging
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from ..core import TrustrecError
from ..core.console import log
from ..core.settings import Repeated
from ..core.terms import spelling
from .flags import Flags
lazy from .terminal import Terminal

type Decorator = Callable[[Callable[..., None]], click.Command]


class Option(click.Option):
    """A `bool` is a flag. One that is `multiple` may be repeated, and arrives as `Repeated`."""

    def __init__(self, name: str, help: str, kind: Any = str, *, group: str = "Options", **details: Any) -> None:
        short = [details.pop("short")] if "short" in details else []
        details |= {"is_flag": True, "default": None} if kind is bool else {"type": kind}
        super().__init__([Flags().option(name), *short, name], help=help, show_default=True, **details)
        self.group = group


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Refuses a repeat of an option that takes one value. Click would keep the last, and say nothing."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and not getattr(option, "is_flag", False):
                raise TrustrecError(f"{option.opts[0]} is given {times} times, and takes one value. Give it once.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        given = {name: value for name, value in ctx.params.items() if value not in (None, ())}
        ctx.params = {name: Repeated(value) if isinstance(value, tuple) else value for name, value in given.items()}
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"Options": []}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                groups.setdefault(getattr(option, "group", "Options"), []).append(record)
        for group, records in groups.items():
            with formatter.section(group):
                formatter.write_dl(records)


def command(*parameters: click.Parameter) -> Decorator:
    return click.command(cls=Command, params=list(parameters))


def project_command(*parameters: click.Parameter) -> Decorator:
    """Adds the options that open a project, and gives the command that project as its first argument."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @wraps(function)
        def run(verbose: bool = False, **given: Any) -> None:
            if verbose:
                log.setLevel(logging.DEBUG)
            spelling.set(Flags({name: given[name] for name in _WHERE if name in given}))  # until the program ends
            with Terminal(**{one.name: given.pop(one.name, None) for one in (*_OPENING, TEMPLATES)}) as project:
                function(project, **given)

        return command(*parameters, *_OPENING, _VERBOSE)(run)

    return decorate


def repeatable(metavar: str, **helps: str) -> list[Option]:
    return [Option(name, help, metavar=metavar, multiple=True) for name, help in helps.items()]


TEMPLATES = Option("templates", "A folder of your own predictors, and networks in its networks/.", group="Methods")
LIMITS = [
    Option("memory", "The most memory to use, such as 2GB.", group="Database"),
    Option("threads", "The most threads to use (default: all cores).", int, group="Database"),
]
_WHERE = ("db", "engine", "master", "warehouse", "templates")
_VERBOSE = Option("verbose", "Show each SQL statement with its time.", bool, group="Database")
_OPENING = [
    Option("db", "The database file (default: $TRUSTREC_DB, else trustrec.duckdb).", group="Database"),
    *LIMITS,
    Option("wait", "How many seconds to wait while the file is locked (default: 60).", float, group="Database"),
    Option("on_copy", "Write on a copy of the file, so that no reader has to wait.", bool, group="Database"),
    Option("engine", "duckdb (the default) or spark.", group="Spark"),
    Option("master", "Spark's master, such as yarn or spark://host:7077.", group="Spark"),
    Option("warehouse", "The folder in which Spark keeps its tables.", group="Spark"),
]
