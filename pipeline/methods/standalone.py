"""A method as one query, put together from the steps that a run takes one by one."""

from dataclasses import replace

from ..core.settings import EvidenceSettings, NetworkSettings
from ..data.dataset import Dataset
from ..data.splits import STORED_RATINGS
from ..db.engine import Engine
from ..db.templates import Query, sql
from ..evidence.scoring import Workspace
from ..networks.building import SEARCHES, Networks, obtain_networks, search_query, stored_networks
from .catalogue import Method
from .predicting import LineUp, finished, scorer_for

LAST_KEY = 2**31 - 1


def standalone_query(
    engine: Engine, dataset: Dataset, method: Method, settings: NetworkSettings, evidence: EvidenceSettings
) -> str:
    networks, steps = _network_steps(engine, method.network, settings)
    workspace, line_up = Workspace(engine, dataset, networks, evidence), LineUp([method])
    scorer = scorer_for(workspace, line_up, STORED_RATINGS, leave_one_out=True)
    steps["targets"] = sql("db/browse/targets")
    steps |= scorer.known_steps(sort=False) | scorer.batch_steps("targets")
    last = finished(workspace, line_up, scorer.scores(), {}, carried=["rating"])
    return sql("db/browse/standalone", method=method.name, steps=steps, finished=last).text


def _network_steps(engine: Engine, name: str | None, settings: NetworkSettings) -> tuple[Networks, dict[str, Query]]:
    """A network that is not stored with these settings becomes part of the query."""
    if name in (None, "direct"):
        return Networks(settings), {}
    stored, built = stored_networks(engine)
    if name in stored and (built.horizon, built.mole_threshold) == (settings.horizon, settings.mole_threshold):
        return obtain_networks(engine, [name], settings), {}
    networks = replace(Networks(settings), positions="source_bits", masks="searched", graded="searched")
    steps = (
        {networks.positions: sql("networks/positions", edges=networks.edges, sources=None)} if name in SEARCHES else {}
    )
    steps["searched"] = search_query(networks, SEARCHES.get(name, name), 0, LAST_KEY)
    return replace(networks, depth=settings.horizon), steps
