"""How one user stands in another's network: a shortest path, who caused a conflict, or no path."""

from pathlib import Path
from typing import Any

from ..core import TrustrecError, note, option
from ..core.sweeps import single
from ..data.dataset import STORED_EDGES, Dataset
from ..data.ids import find_key, id_text
from ..db import Scope, Table, one_row, sql
from ..methods.registry import Registry
from ..networks.building import obtain_networks, settings_in_force
from ..networks.network import Network
from ..networks.registry import default_network


def explain_path(
    scope: Scope, name: str | None, user: object, target: object, given: dict[str, Any], templates: Path | None
) -> Table:
    engine, user_id, target_id = scope.engine, id_text(user), id_text(target)
    dataset = Dataset.read(engine)
    dataset.require_edges(option("target"))
    given, params = single(given, option("target"))
    network = Registry(templates).with_params(params).network(name or default_network(dataset))
    settings = settings_in_force(engine, given)[0]
    user_key, target_key = find_key(engine, "user", user), find_key(engine, "user", target)
    if user_key == target_key:
        raise TrustrecError(f"Users never reach themselves. Give another user as {option('target')}.")
    source, horizon = one_row(user_key=user_key), settings.horizon if network.propagates else 1
    networks = obtain_networks(scope, [network], settings, sources=source)
    reach = scope.table("explain/reach", reached=network.reached(networks, source), user=user_key)
    if not network.has_shortest_paths:
        return _with_example(scope, network, reach, target_key, target_id)
    # Where distrust travels, any distrust edge that the search followed can drop a user; else only the source's own.
    doubts_within = horizon if network.has_distrust else 1
    paths = sql("explain/paths", reach=reach, edges=networks.edges, target=target_key, doubts_within=doubts_within)
    table = engine.table(paths.bind(network=network.name, target_id=target_id))

    first, *others = table.records()
    if first["outcome"] == "not reached":
        remark = f"there is no path from {user_id} to {target_id} within {_hops(horizon)}. {network.paths}"
    elif first["outcome"] == "dropped":
        users = f"{len(others):,} users distrust" if len(others) > 1 else f"{others[0]['via_id']} distrusts"
        remark = f"{target_id} is dropped: trust reaches them in {_hops(first['hops'])}, but {users} them."
    else:
        remark = _standing(target_id, first)
    note(f"In {network.name}, {remark}")
    return table


def _with_example(scope: Scope, network: Network, reach: str, target_key: int, target_id: str) -> Table:
    """The rule gives weights and no paths, so a path can only be said to fit."""
    inputs = {"reach": reach, "edges": STORED_EDGES, "target": target_key, "any_edge": bool(network.file)}
    table = scope.engine.table(sql("explain/example_path", **inputs).bind(network=network.name))
    (row,) = table.records()
    if row["weight"] is None:
        remark = f"{target_id} has no weight. {network.paths}"
    else:
        shown = "The path is one that fits it" if row["path"] else "No path along the edges' direction fits it"
        remark = f"{_standing(target_id, row)} {shown}. {network.paths}"
    note(f"In {network.name}, {remark}")
    return table


def _standing(target_id: str, row: dict[str, Any]) -> str:
    return f"{target_id} is {row['outcome']} with weight {row['weight']:.4g}, at {_hops(row['hops'])}."


def _hops(count: int) -> str:
    return f"{count} hop{'s' * (count != 1)}"
