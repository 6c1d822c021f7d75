"""Accounts that so many users distrust that the default rankers give them no weight."""

from ..data.dataset import Dataset
from ..data.ids import current
from ..db import Relation, Scope, no_rows

NOBODY = no_rows(user_key="integer")


def widely_distrusted(scope: Scope, dataset: Dataset, edges: Relation) -> Relation:
    if not dataset.distrust_edges:
        return NOBODY
    return scope.table("networks/widely_distrusted", edges=edges, users=current("user"))
