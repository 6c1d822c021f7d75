"""Builds networks, and gets those that a call needs: the stored ones where they are valid, else new ones."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core import TrustrecError, note, option
from ..core.settings import EvidenceSettings, NetworkSettings, SegmentSettings, sort_settings
from ..data.dataset import STORED_EDGES, Dataset
from ..db import Engine, Relation, Scope, duckdb_only, shape_of, sql
from .network import EVERY_USER, Network, NetworkTables
from .registry import NETWORKS, find_network
from .stored import StoredNetworks, clear_networks, record_networks


def settings_in_force(
    engine: Engine, given: dict[str, Any], stored: StoredNetworks | None = None
) -> tuple[NetworkSettings, EvidenceSettings, SegmentSettings]:
    """A call's settings. Those of networks that are not given are the last propagation's."""
    network, evidence, segment = sort_settings(given, NetworkSettings, EvidenceSettings, SegmentSettings)
    last = (stored or StoredNetworks.read(engine)).settings
    return replace(last, **network), EvidenceSettings(**evidence), SegmentSettings(**segment)


def propagate(scope: Scope, names: Iterable[str], settings: NetworkSettings, templates: Path | None = None) -> None:
    """Stores the networks in place of the earlier ones."""
    if not (wanted := [find_network(name, templates) for name in names]):
        raise TrustrecError(f"{option('networks')} is empty. Choose from: {', '.join(NETWORKS)}.")
    Dataset.read(scope.engine).require_edges("Propagation")
    clear_networks(scope.engine)
    _store(scope.engine, wanted, settings)


def obtain_networks(
    scope: Scope,
    wanted: Iterable[Network],
    settings: NetworkSettings,
    *,
    edges: Relation = STORED_EDGES,
    sources: Relation = EVERY_USER,
    store_missing: bool = False,
) -> NetworkTables:
    """The stored networks if they are valid. Else they are built for the `sources` alone, and end with the scope."""
    engine, networks = scope.engine, NetworkTables(settings, edges)
    if not (wanted := [network for network in dict.fromkeys(wanted) if network.propagates]):
        return networks
    stored = StoredNetworks.read(engine)
    missing = [network for network in wanted if not stored.include(network)]
    are_valid = edges == STORED_EDGES and stored.are_valid_for(wanted, settings)
    if are_valid and missing and store_missing:
        changed = [network for network in missing if network.name in stored.definitions]
        reason = f"the file of {_names(changed)} has changed" if changed else "not propagated yet"
        note(f"Building and storing {_names(missing)} at horizon {settings.horizon}: {reason}.")
        for network in changed:
            duckdb_only(engine, network.name).execute(sql("networks/graded/forget", network=network.name))
        if not stored.definitions:
            clear_networks(engine)
        _store(engine, missing, stored.settings)
    elif missing or not are_valid:
        if store_missing:
            note(f"Building {_names(wanted)} at horizon {settings.horizon} for this run only.")
        positions, masks, graded = (
            scope.table(shape_of(f"_store.{name}")) for name in ("positions", "masks", "graded")
        )
        networks = NetworkTables(settings, edges, positions, masks, graded)
        _build(engine, wanted, networks, sources)
        return replace(networks, depth=max(engine.highest(table, "hops", 1) for table in (masks, graded)))
    return replace(networks, depth=engine.highest("_store.layers", "hops", 1))


def inline_network(scope: Scope, network: Network, settings: NetworkSettings) -> NetworkTables:
    """The stored network if it is valid, else the steps that build it, without batches."""
    stored = StoredNetworks.read(scope.engine)
    if not network.propagates or (stored.include(network) and stored.are_valid_for([network], settings)):
        return obtain_networks(scope, [network], settings)
    return network.inline(scope, NetworkTables(settings, depth=settings.horizon))


def _store(engine: Engine, wanted: list[Network], settings: NetworkSettings) -> None:
    networks = NetworkTables(settings)
    for search in _build(engine, wanted, networks, EVERY_USER):
        served = [network for network in NETWORKS.values() if network.search == search.name] or [search]
        engine.append("_store.layers", search.layers(networks, served))
        facts = {"removed": False, "file": search.file, "definition": search.definition}
        record_networks(engine, [{"network": network.name, **facts} for network in served], settings)


def _build(engine: Engine, wanted: list[Network], networks: NetworkTables, sources: Relation) -> list[Network]:
    """Runs each search once, and returns them. `trust` comes first, since others can reuse its work."""
    searches = list(dict.fromkeys(NETWORKS.get(network.search, network) for network in wanted))
    for search in searches:
        if not search.runs_on_spark:
            duckdb_only(engine, f"The network {search.name}")
    with Scope(engine) as scope:
        networks = replace(networks, edges=scope.table("networks/edges_by_target", edges=networks.edges))
        for search in sorted(searches, key=lambda search: search.name != "trust"):
            search.build(scope, networks, sources)
    return searches


def _names(networks: Iterable[Network]) -> str:
    return ", ".join(network.name for network in networks)
