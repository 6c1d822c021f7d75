"""Whether a table's trust edges hold both ways."""

from pathlib import PurePath

from ...core import TrustrecError, option
from ...db import Engine, sql
from ..reading import Reading
from .inputs import Input
from .options import LoadOptions

# Fewer edges than this may all run one way by chance, or by hand.
ENOUGH_TO_ASK = 200


def is_mutual(engine: Engine, trust: Input, options: LoadOptions, was_mutual: bool | None, adds: bool) -> bool | None:
    """Whether all the trust is mutual, for later rows to follow. None where nobody said so, or where it is mixed."""
    if options.mutual or options.directed:
        mutual = options.mutual
    elif all(reading.symmetric for reading in trust.readings):
        mutual = True
    elif options.append and was_mutual is not None:
        return was_mutual
    else:
        for reading in trust.readings:
            if not reading.symmetric and reading.rows >= ENOUGH_TO_ASK:
                _refuse_one_sided(engine, reading)
        return None
    return None if adds and mutual != bool(was_mutual) else mutual


def _refuse_one_sided(engine: Engine, reading: Reading) -> None:
    """Friendships are often written once for each pair. Loaded like that, half of the trust would be missing."""
    found = engine.record(sql("data/loading/directions", given=reading.relation))
    edges, rising = found["edges"], (found["rising_as_text"], found["rising_as_numbers"])
    if edges < ENOUGH_TO_ASK:
        return
    names = f"{reading.found['source_id']} {reading.found['target_id']} {PurePath(reading.label).name}".lower()
    of_friends = "friend" in names or "requester" in names
    if edges in rising:
        sign = "all run from the lower id to the higher"
    elif 0 in rising:
        sign = "all run from the higher id to the lower"
    elif of_friends and not engine.records(sql("data/loading/a_returned_edge", given=reading.relation)):
        sign = "are between friends, and none is returned"
    else:
        return
    raise TrustrecError(
        f"The {edges:,} trust edges in {reading.label} {sign}, as when each friendship is written once. Pass "
        f"{option('mutual', True)} if an edge holds both ways, or {option('directed', True)} if it holds one way only."
    )
