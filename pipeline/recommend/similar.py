"""More like this: the items that the same people like."""

from ..core import TrustrecError, note, option
from ..data.exporting.destination import Destination
from ..data.exporting.writing import delivery
from ..data.ids import find_key
from ..data.titles import with_titles
from ..db import Table, one_row, sql
from ..methods.fits.serving import Serving
from ..methods.listing import check_length
from ..methods.rankers.learned.catalogue import SharedLikes
from ..methods.rankers.learned.likes import Likes


def similar(serving: Serving, item: object, n: int, to: Destination) -> Table:
    """Without an item, for every item. It rests on the data as it stands, and needs no fit."""
    check_length("n", n)
    if isinstance(item, list | tuple | set):
        raise TrustrecError(f"Name one item, or ask for every item's list with {option('all', True)}.")
    scope, engine = serving.scope, serving.scope.engine
    wanted = None if item is None else one_row(item_key=find_key(engine, "item", item))
    deliver = delivery(engine, to, [], holds_lists=True)
    shared = serving.kept("similar", lambda owner, context: SharedLikes(owner, Likes.of(owner, context), fewest=1))
    nearest = shared.similar_items(scope, int(n), wanted)
    if not engine.count(nearest):
        which = "one" if item is None else "this"
        note(f"Nothing is similar: nobody likes both {which} item and another, leaving aside the widely distrusted.")
    return deliver(scope, with_titles(engine, sql("recommend/similar", nearest=nearest)))
