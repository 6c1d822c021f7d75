"""A method as one query, put together from the steps that a run takes one by one."""

from ..core.settings import EvidenceSettings, NetworkSettings
from ..data.dataset import STORED_RATINGS, Dataset
from ..db.engine import Engine
from ..db.scope import Scope
from ..db.templates import Query, sql
from ..evidence.assembler import at_once
from ..evidence.known import Known
from ..evidence.needs import Context, Needs
from ..methods.line_up import on_scale
from ..methods.method import Method
from ..networks.building import inline_network
from ..networks.network import Networks


class Recorder(Scope):
    """Runs no step, but keeps each as a part of a WITH clause, named after its template."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.steps: dict[str, Query] = {}

    def table(self, step: str | Query, /, **inputs: object) -> str:
        query = step if isinstance(step, Query) else sql(step, **inputs)
        name = f"{query.name.rpartition('/')[2]}_{len(self.steps)}"
        self.steps[name] = query
        return name

    view = table


def one_query(engine: Engine, method: Method, network: NetworkSettings, evidence: EvidenceSettings) -> str:
    recorder = Recorder(engine)
    recorder.steps["targets"] = sql("explain/every_rating")
    networks = inline_network(recorder, method.network, network) if method.network else Networks(network)
    context = Context(Known(recorder, STORED_RATINGS), Dataset.read(engine), networks, evidence)
    formula = method.fit(recorder, context).formula(recorder, context, "targets")
    scores = at_once(recorder, context, Needs((formula,), leave_one_out=True), "targets").scores
    predictions = on_scale(recorder, context.dataset, scores, 1, ["hidden_rating"])
    return sql("explain/one_query", steps=recorder.steps, predictions=predictions, method=method.name).text
