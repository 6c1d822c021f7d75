"""Renders the templates in sql/."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

SQL_FOLDER = Path(str(files(f"{__package__}.sql")))


@dataclass(frozen=True)
class Query:
    """Rendered SQL, and the values of its `$name` parameters."""

    name: str
    text: str
    parameters: Mapping[str, object] = field(default_factory=dict)

    def bind(self, /, **parameters: object) -> "Query":
        """Ids, paths and all other text from users go here, never into the template."""
        plain = {name: _plain(value) for name, value in parameters.items()}
        return replace(self, parameters={**self.parameters, **plain})


def _plain(value: Any) -> object:
    """Values out of a DataFrame have NumPy's types, which DuckDB does not bind."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, list) or getattr(value, "ndim", 0) > 0:
        return [_plain(part) for part in value]
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return value


def sql(template: str, /, **settings: object) -> Query:
    """Renders `sql/<template>.sql`. Settings become literals, so pass validated ones only."""
    return Query(template, environment().get_template(f"{template}.sql").render(settings).strip())


def double(number: float) -> str:
    """A literal with an exponent, since SQL reads 0.5 as a DECIMAL."""
    text = repr(float(number))
    return text if "e" in text else f"{text}e0"


@cache
def environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    jinja = Environment(
        loader=FileSystemLoader(SQL_FOLDER), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters["double"] = double
    jinja.globals["ZERO"] = "1e-9"  # comparisons with zero or a threshold allow this much rounding
    jinja.globals["WORDS"] = 8  # the 64-bit words in a row of `_store.masks`
    return jinja
