"""What the splits, the model and the runs ask about edges."""

from ...core import TrustrecError, call, note
from ...data.dataset import Dataset
from ...db import Engine, Query, Relation, sql, without

PAIR = ("source_key", "target_key")


def step(name: str, **inputs: object) -> Query:
    return sql(f"evaluate/signs/{name}", **inputs)


def require_both_signs(dataset: Dataset) -> None:
    dataset.require_edges("Predicting signs")
    for kind, edges in (("trust", dataset.trust_edges), ("distrust", dataset.distrust_edges)):
        if not edges:
            raise TrustrecError(
                f"Predicting signs needs both trust and distrust, and no {kind} is loaded. "
                f"Load some with {call('load', **{kind: 'FILE'})}."
            )


def are_mutual(engine: Engine) -> bool:
    if mutual := bool(engine.record(sql("networks/mutual"))["mutual"]):
        note("Edges hold both ways here, so the reverse edge would give the sign away. It is left out.")
    return mutual


def without_reverses(edges: Relation, pairs: Relation) -> Query:
    return without(edges, step("reversed", pairs=pairs), *PAIR)


def placed_edges(run_id: int) -> Query:
    """A run's predictions, each with its part in the AUC."""
    return step("placed", predictions=step("of_run", run_id=run_id))
