"""The scratch relations of one fit. Several fits can be alive at once, so each has a prefix of its own."""

from itertools import count

from ...db.engine import Engine
from ...db.templates import Query, sql

_numbers = count()


class Scratch:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._prefix = f"model_{next(_numbers)}"
        self._names: set[str] = set()

    def sql(self, template: str, **settings: object) -> Query:
        """Templates find the fit's relations as `{{ model }}_<name>`."""
        return sql(f"methods/models/{template}", model=self._prefix, **settings)

    def name(self, name: str) -> str:
        self._names.add(name)
        return f"{self._prefix}_{name}"

    def define(self, template: str, *, lazy: bool = False, **settings: object) -> str:
        """Names the rows after their template, and their side if they have one. Returns the full name."""
        name = self.name(f"{settings['side']}_{template}" if "side" in settings else template)
        self.engine.define(name, self.sql(template, **settings), lazy=lazy)
        return name

    def close(self) -> None:
        self.engine.drop(*map(self.name, sorted(self._names)))
