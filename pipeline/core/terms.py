"""How a message names an option or a call: as Python spells it, unless the command line is in use."""

from contextvars import ContextVar


class Spelling:
    """Python's spelling. The command line puts its own into `spelling`."""

    def option(self, name: str, value: object = None) -> str:
        return f"`{name}`" if value is None else f"{name}={value!r}"

    def call(self, name: str, *arguments: object, **options: object) -> str:
        written = [*map(repr, arguments), *(f"{option}={value!r}" for option, value in options.items())]
        return f"`{name}({', '.join(written)})`"


spelling: ContextVar[Spelling] = ContextVar("spelling", default=Spelling())  # noqa: B039 (it has no state)


def option(name: str, value: object = None) -> str:
    """`option("scale", "1:5")` reads scale='1:5' in Python, and --scale 1:5 on the command line."""
    return spelling.get().option(name, value)


def call(name: str, /, *arguments: object, **options: object) -> str:
    """`call("predict", top=10)` reads `predict(top=10)` in Python, and `trustrec predict --top 10` there."""
    return spelling.get().call(name, *arguments, **options)
