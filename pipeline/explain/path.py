"""How one user stands in another's network: a shortest path, who caused a conflict, or no path."""

from ..core.console import note
from ..db.engine import Engine, Table
from ..db.templates import sql
from ..networks.building import Networks


def explain_path(
    engine: Engine, networks: Networks, network: str, user: int, target: int, ids: tuple[str, str]
) -> Table:
    """Call it inside a stage. `ids` are those of the user and the target."""
    horizon = 1 if network == "direct" else networks.settings.horizon
    engine.define("explained_reach", sql("explain/reached", networks=networks, network=network, user=user))
    # In `signed` any distrust edge that the search followed can drop a user; in `debugged`, only the source's own.
    paths = sql(
        "explain/paths", edges=networks.edges, target=target, doubts_within=horizon if network == "signed" else 1
    )
    table = engine.table(paths.bind(network=network, target_id=ids[1]))

    first, *others = table.records()
    if first["outcome"] == "not reached":
        remark = f"there is no path from {ids[0]} to {ids[1]} within {_hops(horizon)}.{_LIMITS.get(network, '')}"
    elif first["outcome"] == "dropped":
        users = f"{len(others):,} users distrust" if len(others) > 1 else f"{others[0]['via_id']} distrusts"
        remark = f"{ids[1]} is dropped: trust reaches them in {_hops(first['hops'])}, but {users} them."
    else:
        remark = f"{ids[1]} is {first['outcome']} with weight {first['weight']:.4g}, at {_hops(first['hops'])}."
    note(f"In {network}, {remark}")
    return table


_LIMITS = {
    "trust": " Paths follow trust edges only.",
    "debugged": " Paths follow trust edges only.",
    "tidaltrust": " Paths follow trust edges only.",
    "signed": " Paths end at a user who is distrusted, or both trusted and distrusted at the same distance.",
    "moletrust": " Only a shortest path counts, through users who score at least --mole-threshold.",
}


def _hops(count: int) -> str:
    return f"{count} hop{'s' * (count != 1)}"
