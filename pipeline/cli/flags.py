"""Spells the options and calls in a message as the command line takes them."""

import shlex
from dataclasses import dataclass, field
from typing import cast

import click

from ..core.terms import Spelling

# The options whose flag is not their name in Python.
FLAGS = {
    "imports": "import",
    "n": "top",
    "params": "param",
    "runs": "run",
    "predictions": "no-predictions",
    "reverse": "no-reverse",
}


@dataclass
class Flags(Spelling):
    """A call repeats the options that said `where` the data is, so that it can be pasted."""

    where: dict[str, object] = field(default_factory=dict)

    def option(self, name: str, value: object = None) -> str:
        flag = f"--{FLAGS.get(name, name).replace('_', '-')}"
        if isinstance(value, dict):
            return " ".join(self.option(name, f"{key}={one}") for key, one in value.items())
        return flag if value is None or isinstance(value, bool) else f"{flag} {_typed(value)}"

    def call(self, name: str, *arguments: object, **options: object) -> str:
        if self.where:
            program = cast(click.Group, click.get_current_context().find_root().command)
            taken = {one.name for one in program.commands[name].params}
            options |= {option: value for option, value in self.where.items() if option in taken}
        typed, flags = list(map(_typed, arguments)), [self.option(*given) for given in options.items()]
        looks_like_flag = any(str(argument).startswith("-") for argument in arguments)
        words = [*flags, "--", *typed] if looks_like_flag else [*typed, *flags]
        return f"`{' '.join(['trustrec', name, *words])}`"


def _typed(value: object) -> str:
    """Double quotes keep a query readable, where the shell takes all that is in them literally."""
    text = str(value)
    return f'"{text}"' if "'" in text and not set(text) & set('"$`\\!') else shlex.quote(text)
