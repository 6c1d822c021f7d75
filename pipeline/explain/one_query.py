"""A method as one query, put together from the steps that a run takes one by one."""

from typing import Any

from ..core import note
from ..data.dataset import STORED_RATINGS, Dataset
from ..db import Engine, sql
from ..db.chain import Chain
from ..evidence.assembler import at_once
from ..evidence.known import Known
from ..evidence.needs import Context, Needs
from ..methods.line_up import on_scale
from ..methods.method import Feature
from ..methods.registry import Registry
from ..networks.building import inline_network, settings_in_force
from ..networks.network import NetworkTables


class Recorder(Chain):
    view = Chain.table  # so that each step is printed under its name


def one_query(engine: Engine, registry: Registry, name: str, settings: dict[str, Any]) -> str:
    dataset = Dataset.read(engine)
    dataset.require_ratings()
    if "@" not in name and registry.family(name.strip()).takes_network == "always":
        name += "@direct"
        note(f"This is {name}. Name another network after the @.")
    method = registry.usable(name, dataset, Feature.EXPLANATION)
    network, evidence, _ = settings_in_force(engine, settings)

    recorder = Recorder(engine)
    recorder.steps["targets"] = sql("explain/every_rating")
    networks = inline_network(recorder, method.network, network) if method.network else NetworkTables(network)
    context = Context(Known(recorder, STORED_RATINGS), dataset, networks, evidence)
    formula = method.fit(recorder, context).formula(recorder, context, "targets")
    scores = at_once(recorder, context, Needs((formula,), leave_one_out=True), "targets").scores
    predictions = on_scale(recorder, dataset, scores, 1, ["hidden_rating"])
    return sql("explain/one_query", steps=recorder.steps, predictions=predictions, method=method.name).text
