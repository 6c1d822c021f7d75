"""The first stage: users' tables become the stored ratings and edges."""

from dataclasses import dataclass

from . import inputs
from .engines.duck import DuckEngine
from .inputs import Source, read_table
from .templates import sql


@dataclass(frozen=True)
class LoadOptions:
    ratings_columns: str | None = None
    trust_columns: str | None = None
    distrust_columns: str | None = None
    scale: str | tuple[float, float] | None = None
    step: float | None = None
    layout: str | None = None
    append: bool = False
    skip_bad_rows: bool = False
    generated: bool = False


@dataclass(frozen=True)
class LoadSummary:
    ratings: int
    trust_edges: int
    distrust_edges: int

    def __str__(self) -> str:
        return f"{self.ratings:,} ratings, {self.trust_edges:,} trust and {self.distrust_edges:,} distrust edges"


def load(
    engine: DuckEngine,
    ratings: "Source | None" = None,
    trust: "Source | None" = None,
    distrust: "Source | None" = None,
    options: LoadOptions = LoadOptions(),  # noqa: B008
) -> LoadSummary:
    with engine.stage():
        users, lists = [], []
        if ratings is not None:
            read_table(engine, "given_ratings", ratings, inputs.RATINGS)
            users.append(("given_ratings", "user_id"))
        for name, source, shape in ("trust", trust, inputs.TRUST), ("distrust", distrust, inputs.DISTRUST):
            if source is not None:
                read_table(engine, f"given_{name}", source, shape)
                users += [(f"given_{name}", "source_id"), (f"given_{name}", "target_id")]
                lists.append(name)
        engine.append("_store.user_keys", sql("load/new_keys", kind="user", mentions=users))
        if ratings is not None:
            items = [("given_ratings", "item_id")]
            engine.append("_store.item_keys", sql("load/new_keys", kind="item", mentions=items))
            engine.replace("_store.ratings", sql("load/latest_ratings"))
        if lists:
            engine.clear("_store.statements")
            for name in lists:
                engine.append("_store.statements", sql("load/statements", list=name))
            engine.replace("_store.edges", sql("load/resolved_edges"))
        scale = options.scale.split(":") if isinstance(options.scale, str) else options.scale or (None, None)
        facts = sql("load/dataset").bind(low=scale[0], high=scale[1], step=options.step, generated=options.generated)
        engine.replace("_store.dataset", facts)
        dataset = engine.record(facts)
    return LoadSummary(dataset["ratings"], dataset["trust_edges"], dataset["distrust_edges"])
