"""Reads a user's table, in whatever form it comes.

A source becomes text cells (sources.py), and columns.py finds what each column holds. doubts.py and left_out.py ask
where that could be wrong, and SQL checks the rows (reader.py).
"""

from .cells import from_relation
from .columns import id_columns
from .header import SEPARATORS
from .left_out import check_filter
from .reader import Reading, read
from .request import Published
from .shapes import DISTRUST, EVENTS, FILTER, ITEMS, LISTS, PAIRS, PREDICTIONS, RATINGS, TRUST, USER_PAIRS, Shape
