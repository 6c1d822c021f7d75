"""The owner of scratch tables."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from typing import Self

from .engine import Engine
from .templates import Query, Relation, sql

_numbers = count()


class Scope:
    """Runs steps, each of which takes relations and gives one. Its tables have names of their own, and end with it.

    A step is the name of a template, with that template's inputs, or a query that is rendered already.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._tables: list[str] = []

    def table(self, step: str | Query, /, **inputs: object) -> str:
        """Runs the step now, and names the table of its rows."""
        query = rendered(step, inputs)
        name = self.reserve(query.name)
        self.engine.define(name, query)
        return name

    def view(self, step: str | Query, /, **inputs: object) -> Relation:
        """Leaves the step to run inside each query that reads it, as `sql` does. Here `methods --sql` can name it."""
        return rendered(step, inputs)

    def gather(self, table: str | None, step: str | Query, /, **inputs: object) -> str:
        """Adds the step's rows to a table. Without one yet, they start it."""
        if table is None:
            return self.table(step, **inputs)
        self.engine.append(table, rendered(step, inputs))
        return table

    def reserve(self, hint: str) -> str:
        """A new name, for a relation that the caller registers with the engine."""
        self._tables.append(f"{self.stem(hint)}_{next(_numbers)}")
        return self._tables[-1]

    @staticmethod
    def stem(hint: str) -> str:
        plain = "".join(letter if letter.isascii() and letter.isalnum() else "_" for letter in hint.rpartition("/")[2])
        return plain.strip("_0123456789").lower()

    def drop(self, *relations: Relation) -> None:
        """Frees tables before the scope ends. Relations that are not its own stay."""
        for name in [name for name in self._tables if name in relations]:
            self._tables.remove(name)
            self.engine.drop(name)

    def close(self) -> None:
        self.drop(*self._tables)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        # A transaction that has failed takes no more statements, and its rollback removes the tables.
        with suppress(Exception) if failure else nullcontext():
            self.close()


@contextmanager
def stage(engine: Engine) -> Iterator[Scope]:
    """One transaction: all or nothing. Its scratch tables are gone afterwards."""
    with engine.stage(), Scope(engine) as scope:
        yield scope


def rendered(step: str | Query, inputs: dict[str, object]) -> Query:
    return step if isinstance(step, Query) else sql(step, **inputs)
