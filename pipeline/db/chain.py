"""Steps that run as one statement."""

from .engine import Engine
from .scope import Scope, rendered
from .templates import Query, sql


class Chain(Scope):
    """Runs no step, but keeps each as a part of a WITH clause, named after its template.

    For a few rows, making and dropping a table costs more than the step itself. No result can be read on the way.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.steps: dict[str, Query] = {}

    def table(self, step: str | Query, /, **inputs: object) -> str:
        query = rendered(step, inputs)
        name = f"{self.stem(query.name)}_step{len(self.steps)}"
        self.steps[name] = query
        return name

    def ending_in(self, last: Query) -> Query:
        # As inputs of their own, the steps also pass on their parameters and hints.
        return sql("db/chain", steps=self.steps, last=last, **self.steps)
