"""Reads a user's table, in whatever form it comes.

A source becomes text cells (sources.py), columns.py finds what each column holds, doubts.py asks where that could be
wrong, and SQL checks the rows (reader.py).
"""

from .columns import id_columns
from .header import SEPARATORS
from .reader import Reading, read
from .request import Published, Source
from .shapes import DISTRUST, EVENTS, FILTER, PAIRS, PREDICTIONS, RATINGS, TRUST, Shape

__all__ = [
    "DISTRUST",
    "EVENTS",
    "FILTER",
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
]
