"""Controls alter the edges for one run, to show what a gain rests on."""

from dataclasses import dataclass
from typing import Self

from ..core import TrustrecError, note, option, refuse_options, unknown
from ..core.settings import check_number
from ..data.dataset import Dataset
from ..db import Query, Relation, Scope, duckdb_only, shape_of, steps_in, union_all

CONTROLS = ("trust-only", "rewired", "rewired-distrust")
MOST_DROPPED = 0.01  # of the shuffled edges
MOST_ROUNDS = 40
step = steps_in("networks/controls")


@dataclass(frozen=True)
class Control:
    name: str
    shuffle: int | None = None  # with the seed it picks one shuffle, so that one split can have several

    @classmethod
    def parse(cls, name: str | None, shuffle: int | None = None) -> Self | None:
        if name is not None and name not in CONTROLS:
            raise unknown("control", name, CONTROLS)
        if name is None or name == "trust-only":
            refuse_options(f"Only {option('control', 'rewired')} and rewired-distrust shuffle edges", shuffle=shuffle)
            return cls(name) if name else None
        check_number("shuffle", number := 1 if shuffle is None else shuffle, 1, 2**31 - 1, whole=True)
        return cls(name, int(number))

    @property
    def keeps_distrust(self) -> bool:
        return self.name == "rewired-distrust"

    def alter(self, scope: Scope, dataset: Dataset, edges: Relation, seed: int) -> str:
        """A table of its own, so that networks built on it are never taken for the stored ones."""
        duckdb_only(scope.engine, option("control"))
        kind = "distrust" if self.keeps_distrust else "trust"
        if not (dataset.distrust_edges if self.keeps_distrust else dataset.trust_edges):
            raise TrustrecError(
                f"The control {self.name} needs {kind} edges, and none are loaded. Load some, or leave it out."
            )
        trust, distrust = (step("of_sign", edges=edges, sign=sign) for sign in (1, -1))
        if self.name == "trust-only":
            return scope.table(step("in_order", edges=trust))
        moving, fixed = (distrust, trust) if self.keeps_distrust else (trust, shape_of(trust))
        with Scope(scope.engine) as work:
            shuffled = _shuffled(work, moving, fixed, f"{int(seed)}:{self.shuffle}", kind)
            return scope.table(step("in_order", edges=union_all([fixed, shuffled])))


def _shuffled(scope: Scope, edges: Relation, fixed: Relation, seed: str, kind: str) -> Query:
    """Deals the targets out anew. An edge that then collides swaps its target with that of another edge."""
    engine = scope.engine
    dealt = scope.table(step("collisions", edges=step("dealt", edges=edges, seed=seed), fixed=fixed))
    total, left = engine.count(dealt), engine.count(step("colliding", edges=dealt))
    for round in range(MOST_ROUNDS):
        if not left or (round and left < MOST_DROPPED * total):
            break
        # From the second round on half of them wait, so that two collisions can also undo each other.
        movers = (left + 1) // 2 if round else left
        swapped = step("swapped", edges=dealt, fixed=fixed, movers=movers, seed=f"{seed}:{round}")
        earlier, dealt = dealt, scope.table(step("collisions", edges=swapped, fixed=fixed))
        scope.drop(earlier)
        left = engine.count(step("colliding", edges=dealt))
    if left and left >= MOST_DROPPED * total:
        raise TrustrecError(
            f"The {kind} edges are too dense to shuffle: {left:,} of {total:,} find no free target. "
            f"Try another {option('shuffle')}, or use {option('control', 'trust-only')}."
        )
    note(f"Shuffled the targets of {total:,} {kind} edges." + f" Dropped {left:,} that collided." * bool(left))
    return step("settled", edges=dealt)
