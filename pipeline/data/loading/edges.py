"""From statements of trust and distrust to edges."""

from datetime import datetime

from ...db.templates import Query, sql


def edges_before(cut: datetime, *, keep_undated: bool) -> Query:
    """The edges as they stood before a time, in the columns of `_store.edges`."""
    return sql("data/loading/resolved_edges", before=cut, keep_undated=keep_undated)
