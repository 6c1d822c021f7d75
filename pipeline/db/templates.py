"""Renders the templates in sql/."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from numbers import Integral, Real
from pathlib import Path
from typing import Any

lazy from jinja2 import Environment, FileSystemLoader, StrictUndefined

SQL_FOLDER = Path(str(files("trustrec.sql")))


@dataclass(frozen=True)
class Query:
    """Rendered SQL, and the values of its `$name` parameters. Inside another template it reads as a subquery."""

    name: str
    text: str
    parameters: Mapping[str, object] = field(default_factory=dict)
    # What the template asks of DuckDB, as in {% set hints = ["join order as written"] %}.
    hints: frozenset[str] = frozenset()
    # A column in which one value can have very many rows, as in {% set crowded_key = "item_key" %}. It is for Spark.
    crowded_key: str | None = None

    def __str__(self) -> str:
        return f"(\n{self.text}\n)"

    def bind(self, /, **parameters: object) -> Query:
        """Ids, paths and all other text from users go here, never into the template."""
        plain = {name: _plain(value) for name, value in parameters.items()}
        return replace(self, parameters={**self.parameters, **plain})


# What a step takes and gives: the name of a table, or a query that has not run yet.
type Relation = str | Query


def _plain(value: Any) -> object:
    """Values out of a DataFrame have NumPy's types, which DuckDB does not bind."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, list) or getattr(value, "ndim", 0) > 0:
        return [_plain(part) for part in value]
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return value


def sql(template: str, /, **inputs: object) -> Query:
    """Renders `sql/<template>.sql`. Inputs become SQL text, so pass only relations and validated settings.

    A query among the inputs brings its parameters and hints along.
    """
    rendered = environment().get_template(f"{template}.sql").make_module(environment().globals | inputs, shared=True)
    inner = [given for given in inputs.values() if isinstance(given, Query)]
    return Query(
        template,
        str(rendered).strip(),
        {name: value for query in inner for name, value in query.parameters.items()},
        frozenset(getattr(rendered, "hints", ())).union(*(query.hints for query in inner)),
        getattr(rendered, "crowded_key", None),
    )


def steps_in(folder: str) -> Callable[..., Query]:
    """`sql`, for the templates of one folder."""
    return lambda name, /, **inputs: sql(f"{folder}/{name}", **inputs)


def double(number: float) -> str:
    """A literal with an exponent, since SQL reads 0.5 as a DECIMAL."""
    text = repr(float(number))
    return text if "e" in text else f"{text}e0"


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(SQL_FOLDER),
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: str(value).lower() if isinstance(value, bool) else value,
    )
    jinja.filters["double"] = double
    jinja.globals["ZERO"] = "1e-9"  # comparisons with zero or a threshold allow this much rounding
    jinja.globals["WORDS"] = 8  # the 64-bit words in a row of `_store.masks`
    return jinja
