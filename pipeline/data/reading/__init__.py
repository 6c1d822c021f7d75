"""Reads a user's table, in whatever form it comes, into a scratch relation."""

from .layout import SEPARATORS, id_columns
from .reader import Reading, read, read_table
from .request import Published
from .shapes import DISTRUST, EVENTS, FILTER, ITEMS, PAIRS, PREDICTIONS, RATINGS, TRUST, Shape
from .sources import Source

__all__ = [
    "DISTRUST",
    "EVENTS",
    "FILTER",
    "ITEMS",
    "PAIRS",
    "PREDICTIONS",
    "RATINGS",
    "SEPARATORS",
    "TRUST",
    "Published",
    "Reading",
    "Shape",
    "Source",
    "id_columns",
    "read",
    "read_table",
]
