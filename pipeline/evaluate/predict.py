"""The `predict` stage: one stored run for each choice of settings, of ratings or of lists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..core.console import note
from ..core.errors import TrustrecError, refuse_options
from ..core.settings import Names, SegmentSettings, horizons
from ..core.terms import option
from ..data.dataset import Dataset
from ..data.splits import Split
from ..db.duck import duckdb_only
from ..db.engine import Engine, Table
from ..db.scope import Scope, stage
from ..db.templates import sql
from ..methods.choosing import list_line_up, rating_line_up
from ..methods.line_up import LineUp
from ..methods.listing import check_length
from ..methods.method import Feature
from ..methods.registry import Registry
from ..networks.building import settings_in_force
from ..networks.controls import Control
from .lists import score_lists
from .ratings import score_ratings
from .runs import RunSettings, Setup
from .segments import Segments, sample_of_users

if TYPE_CHECKING:
    from ..data.reading import Source

HELD_OUT = "holdout:0.2"
LIST_LENGTH = 10  # for events, on which only lists can be scored


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """The arguments of `predict`. `replace(experiment, control=Control.parse("rewired", 2))` has the same split."""

    methods: Names | None = None
    split: Split | None = None
    seed: int = 0  # of a sample of users, of a shuffle, and of the default split
    segments: Sequence[str] = ()
    sample_users: float | None = None
    control: Control | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    keep: bool = True
    top: int | None = None
    fallback: str | None = None
    rounded: bool = False
    imports: "Mapping[str, Source] | None" = None

    def run(self, engine: Engine, registry: Registry) -> Table:
        """The results. A sweep is stored whole or not at all."""
        with stage(engine) as scope:
            run_ids = self.store(scope, registry)
        kind = "ratings" if self.top is None and not Dataset.read(engine).events else "lists"
        return engine.table(sql(f"evaluate/{kind}/results", run_ids=run_ids))

    def store(self, scope: Scope, registry: Registry) -> list[int]:
        """Makes the runs inside the caller's stage, and returns their ids."""
        engine, dataset = scope.engine, Dataset.read(scope.engine)
        dataset.require_ratings()
        given = [{**self.settings, "horizon": hops} for hops in horizons(self.settings.get("horizon"))]
        sweep = [settings_in_force(engine, one) for one in given]
        n = self._list_length(engine, dataset)
        split = self._split(n)
        line_up = self._line_up(engine, registry, dataset, split, n)
        run_ids = []
        with Scope(engine) as shared:
            setup = self._setup(shared, dataset, split, sweep[0][2], needs_edges=bool(line_up.networks))
            for network, evidence, _ in sweep:
                with Scope(engine) as own:
                    settings = RunSettings(network, evidence)
                    if n is None:
                        run_ids.append(score_ratings(own, setup, settings, line_up))
                    else:
                        run_ids.append(score_lists(own, setup, settings, line_up.methods, n))
        return run_ids

    def _list_length(self, engine: Engine, dataset: Dataset) -> int | None:
        """None where ratings are scored."""
        if self.top is None and not dataset.events:
            return None
        what = "Events are scored as lists" if self.top is None else f"{option('top')} scores lists"
        duckdb_only(engine, "Scoring lists, which is all that events allow," if self.top is None else option("top"))
        refuse_options(f"{what}, not ratings", fallback=self.fallback, round=self.rounded)
        check_length("top", n := LIST_LENGTH if self.top is None else self.top)
        if self.split and self.split.kind == "loo":
            fix = f"Use {option('split', HELD_OUT)} or kfold:5."
            raise TrustrecError(f"{what}, which needs a held-out split, not leave-one-out. {fix}")
        if self.top is None:
            note(f"The data holds events, so this scores lists of {n} items. {option('top')} sets another length.")
        return int(n)

    def _split(self, n: int | None) -> Split:
        if self.split or n is None:
            return self.split or Split()
        note(f"Lists are scored on a held-out split: using {HELD_OUT}.")
        return Split.parse(HELD_OUT, self.seed)

    def _line_up(self, engine: Engine, registry: Registry, dataset: Dataset, split: Split, n: int | None) -> LineUp:
        if self.control:
            refuse_options("A control cannot alter the edges of an outside model", imports=self.imports or None)
        if n is not None:
            return list_line_up(registry, dataset, self.methods, n, self.imports)
        needed = Feature.LEAVE_ONE_OUT if split.kind == "loo" else Feature.RATINGS
        line_up = rating_line_up(registry, dataset, needed, self.methods, self.fallback, self.rounded, self.imports)
        for method in (method for method in line_up.methods if not method.runs_on_spark):
            duckdb_only(engine, f"{method.name} is {method.kind}, so it")
        return line_up

    def _setup(
        self, scope: Scope, dataset: Dataset, split: Split, settings: SegmentSettings, *, needs_edges: bool
    ) -> Setup:
        control, divided = self.control, split.divide(scope, dataset, needs_edges=needs_edges)
        sample = sample_of_users(scope, divided.hidden, self.sample_users, self.seed)
        segments = Segments(scope, self.segments, divided, settings, sample)
        record = {
            "split": str(split),
            "seed": self.seed if sample else split.seed,
            "undated_edges_known": split.undated_edges_known,
            "test_fingerprint": divided.test_fingerprint,
            "segment": ",".join(segment.name for segment in segments.scored) if self.segments else None,
            "sample_users": float(self.sample_users) if sample and self.sample_users else None,
            "control": control and control.name,
            "shuffle": control and control.shuffle,
            "shuffle_seed": self.seed if control and control.shuffle else None,
        }
        edges = control.alter(scope, dataset, divided.edges, self.seed) if control else divided.edges
        return Setup(
            dataset=dataset,
            split=divided,
            segments=segments,
            control=control,
            edges=edges,
            keep=self.keep,
            record=record,
        )
