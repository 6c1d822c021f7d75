"""The propagate stage, and the networks that a run reads."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass, field, replace

from ..core.console import note, progress
from ..core.errors import TrustrecError, unknown
from ..core.settings import NetworkSettings
from ..data.dataset import Dataset
from ..db.engine import Engine
from ..db.templates import Query, sql

NETWORKS = ("direct", "trust", "debugged", "signed", "moletrust", "tidaltrust")
# The networks kept as bit masks, and the search behind each. The others keep one row per pair.
SEARCHES = {"trust": "trust", "debugged": "trust", "signed": "signed"}
STORED_EDGES = "_store.edges"
# Recursive state does not spill well, so batches aim at this many rows of output.
BATCH_ROWS = 700_000


@dataclass(frozen=True)
class Networks:
    """Where the networks lie: in the stored tables, or in scratch tables of the same shape."""

    settings: NetworkSettings = field(default_factory=NetworkSettings)
    edges: str = STORED_EDGES
    positions: str = "_store.positions"
    masks: str = "_store.masks"
    graded: str = "_store.graded"
    depth: int = 1  # the most hops in any of them
    plain_edges: bool = False  # whether all edges are known to weigh 1 or -1

    def search(self, network: str) -> str | None:
        return SEARCHES.get(network)

    def signs(self, network: str) -> dict[str, int]:
        """What a mask network makes of each verdict: trust (1), distrust (-1) or a dropped pair (0)."""
        if network == "direct":
            return {"trusted": 1, "distrusted": -1}
        keeps_doubted = network == "trust" or (network == "signed" and self.settings.conflicts == "nearest")
        signs = {"trusted": 1, "doubted": int(keeps_doubted)}
        return signs | {"distrusted": -1, "conflicted": 0} if network == "signed" else signs


def propagate(engine: Engine, names: Collection[str], settings: NetworkSettings) -> None:
    """Stores the networks in place of the earlier ones."""
    if not names:
        raise TrustrecError(f"--networks is empty. Choose from: {', '.join(NETWORKS)}.")
    for name in names:
        check_network(name)
    _refuse_recursive(engine, names)
    Dataset.read(engine).require_edges("Propagation")
    with engine.stage():
        forget_networks(engine)
        _store(engine, names, settings)


def check_network(name: str) -> None:
    if name not in NETWORKS:
        raise unknown("network", name, NETWORKS)


def forget_networks(engine: Engine) -> None:
    for table in ("networks", "positions", "masks", "layers", "graded"):
        engine.clear(f"_store.{table}")


def stored_networks(engine: Engine) -> tuple[list[str], NetworkSettings]:
    """The stored networks' names, and their settings or else the defaults."""
    rows = engine.records("networks")
    names = [row.pop("network") for row in rows]
    return names, NetworkSettings(**rows[0]) if rows else NetworkSettings()


def obtain_networks(
    engine: Engine,
    names: Collection[str],
    settings: NetworkSettings,
    *,
    edges: str = STORED_EDGES,
    sources: str | None = None,
    store_missing: bool = False,
) -> Networks:
    """The stored networks where they match, else scratch ones for the users in the relation `sources`.

    Decay and conflict rule apply when masks are read, so they need not match.
    """
    wanted = [name for name in dict.fromkeys(names) if name != "direct"]
    if not wanted:
        return Networks(settings, edges)
    _refuse_recursive(engine, wanted)
    plain = "direct" in names and not engine.table(sql("networks/a_graded_edge", edges=edges)).rows
    networks = Networks(settings, edges, plain_edges=plain)
    stored, stored_settings = stored_networks(engine)
    missing = [name for name in wanted if name not in stored]
    matches = (
        edges == STORED_EDGES
        and settings.horizon == stored_settings.horizon
        and ("moletrust" not in wanted or settings.mole_threshold == stored_settings.mole_threshold)
    )
    if matches and missing and store_missing:
        note(f"Building and storing {', '.join(missing)} at horizon {settings.horizon}: not propagated yet.")
        _store(engine, missing, stored_settings, has_positions=any(name in SEARCHES for name in stored))
    elif missing or not matches:
        if store_missing:
            note(f"Building {', '.join(wanted)} at horizon {settings.horizon} for this run only.")
        return _scratch(engine, wanted, networks, sources)
    return replace(networks, depth=engine.highest("_store.layers", "hops", 1))


def search_query(networks: Networks, search: str, first: int, last: int, sources: str | None = None) -> Query:
    """The rows of one search or graded network, for a range of blocks or of user keys."""
    return _sql("search" if search in SEARCHES else search, networks, search, first, last, sources=sources)


def _sql(template: str, networks: Networks, search: str, first: int, last: int, **relations: str | None) -> Query:
    return sql(
        f"networks/{template}",
        search=search,
        settings=networks.settings,
        horizon=networks.settings.horizon,
        edges=networks.edges,
        positions=networks.positions,
        first=first,
        last=last,
        **relations,
    )


def _refuse_recursive(engine: Engine, names: Iterable[str]) -> None:
    """These networks cannot be built a level at a time."""
    for name in names:
        if name != "direct" and name not in SEARCHES:
            engine.duck(f"The network {name}")


def _searches(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(SEARCHES.get(name, name) for name in names))


def _store(engine: Engine, names: Iterable[str], settings: NetworkSettings, *, has_positions: bool = False) -> None:
    networks = Networks(settings)
    searches = _searches(names)
    if not has_positions and any(search in SEARCHES for search in searches):
        engine.append(networks.positions, sql("networks/positions", edges=networks.edges, sources=None))
    for search in searches:
        _search(engine, networks, search)
        if search in SEARCHES:
            served = [name for name in SEARCHES if SEARCHES[name] == search]
            meanings = [(name, *meaning) for name in served for meaning in networks.signs(name).items()]
            layers = sql("networks/layers", search=search, meanings=meanings, settings=settings)
        else:
            served, layers = [search], sql("networks/graded_layers", network=search)
        engine.append("_store.layers", layers)
        engine.append_records("_store.networks", [{"network": name, **asdict(settings)} for name in served])


def _scratch(engine: Engine, names: Iterable[str], stored: Networks, sources: str | None) -> Networks:
    networks = replace(stored, positions="scratch_positions", masks="scratch_masks", graded="scratch_graded")
    engine.define(networks.positions, sql("networks/positions", edges=networks.edges, sources=sources))
    engine.define(networks.masks, sql("no_rows", relation=stored.masks))
    engine.define(networks.graded, sql("no_rows", relation=stored.graded))
    for search in _searches(names):
        _search(engine, networks, search, sources)
    return replace(networks, depth=max(engine.highest(table, "hops", 1) for table in (networks.masks, networks.graded)))


def _search(engine: Engine, networks: Networks, search: str, sources: str | None = None) -> None:
    if search in SEARCHES:
        engine.define("edges_by_target", sql("networks/edges_by_target", edges=networks.edges))
        networks = replace(networks, edges="edges_by_target")
        table, end = networks.masks, engine.highest(networks.positions, "block", -1) + 1
    else:
        table, end = networks.graded, engine.highest("_store.user_keys", "user_key", -1) + 1
    if engine.recurses:
        _in_batches(
            f"Propagating {search}",
            end,
            lambda first, last: engine.append(table, search_query(networks, search, first, last, sources)),
        )
    elif search in SEARCHES:
        _level_by_level(engine, networks, search, end - 1)
    else:
        engine.append(table, search_query(networks, search, 0, end - 1, sources))


def _level_by_level(engine: Engine, networks: Networks, search: str, last: int) -> None:
    """What networks/search.sql does, as a loop over the same pieces, for all blocks at once."""
    horizon = networks.settings.horizon
    engine.define("levels", _sql("level_zero", networks, search, 0, last))
    with progress(f"Propagating {search}", horizon + 1) as advance:
        for hops in range(horizon):
            engine.define("frontier", sql("networks/frontier", hops=hops), lazy=True)
            level = _sql("next_level", networks, search, 0, last, frontier="frontier", reached="levels")
            if not engine.append("levels", level):
                break
            advance(1)
        engine.append(networks.masks, _sql("verdicts", networks, search, 0, last))
    engine.drop("frontier", "levels")


def _in_batches(description: str, end: int, run: Callable[[int, int], int]) -> None:
    """Covers the numbers below `end`, sizing each range by the rows that the one before gave."""
    first, size = 0, 4
    with progress(description, end) as advance:
        while first < end:
            size = min(size, end - first)
            rows = run(first, first + size - 1)
            advance(size)
            first += size
            size = max(1, min(4 * size, 1024, size * BATCH_ROWS // max(rows, 1)))
