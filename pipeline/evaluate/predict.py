"""The `predict` stage: one stored run for each horizon, of ratings or of lists."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..core.console import note
from ..core.errors import TrustrecError, refuse_options
from ..core.settings import EvidenceSettings, Names, NetworkSettings, SegmentSettings
from ..core.terms import option
from ..data.dataset import Dataset
from ..data.splits import Split
from ..db.duck import duckdb_only
from ..db.engine import Engine, Table
from ..db.scope import Scope, stage
from ..db.templates import sql
from ..methods.choosing import list_line_up, rating_line_up
from ..methods.listing import check_length
from ..methods.method import Feature
from ..methods.registry import Registry
from .lists import score_lists
from .ratings import score_ratings
from .runs import RunSettings

if TYPE_CHECKING:
    from ..data.reading import Source

LIST_SPLIT = "holdout:0.2"
LIST_LENGTH = 10  # for events, on which only lists can be scored


@dataclass(frozen=True)
class Experiment:
    """The arguments of `predict`."""

    methods: Names | None
    split: Split | None
    seed: int
    segments: Sequence[str]
    sweep: Sequence[tuple[NetworkSettings, EvidenceSettings, SegmentSettings]]
    keep: bool
    top: int | None
    fallback: str | None
    rounded: bool
    imports: "Mapping[str, Source] | None"

    def run(self, engine: Engine, registry: Registry) -> Table:
        """A sweep is stored whole or not at all."""
        dataset = Dataset.read(engine)
        dataset.require_ratings()
        with stage(engine) as scope:
            if self.top is None and not dataset.events:
                results, run_ids = "ratings", self._of_ratings(scope, registry, dataset)
            else:
                results, run_ids = "lists", self._of_lists(scope, registry, dataset)
        return engine.table(sql(f"evaluate/{results}/results", run_ids=run_ids))

    def _of_ratings(self, scope: Scope, registry: Registry, dataset: Dataset) -> list[int]:
        split = self.split or Split()
        needed = Feature.LEAVE_ONE_OUT if split.kind == "loo" else Feature.RATINGS
        line_up = rating_line_up(registry, dataset, needed, self.methods, self.fallback, self.rounded, self.imports)
        for method in (method for method in line_up.methods if not method.runs_on_spark):
            duckdb_only(scope.engine, f"{method.name} is {method.kind}, so it")
        return self._each_run(scope, split, lambda own, settings: score_ratings(own, line_up, settings))

    def _of_lists(self, scope: Scope, registry: Registry, dataset: Dataset) -> list[int]:
        what = "Events are scored as lists" if self.top is None else f"{option('top')} scores lists"
        duckdb_only(
            scope.engine, "Scoring lists, which is all that events allow," if self.top is None else option("top")
        )
        refuse_options(f"{what}, not ratings", fallback=self.fallback, round=self.rounded, imports=self.imports or None)
        check_length("top", n := LIST_LENGTH if self.top is None else self.top)
        methods = list_line_up(registry, dataset, self.methods)
        if self.split and self.split.kind == "loo":
            fix = f"Use {option('split', LIST_SPLIT)} or kfold:5."
            raise TrustrecError(f"{what}, which needs a held-out split, not leave-one-out. {fix}")
        if self.top is None:
            note(f"The data holds events, so this scores lists of {n} items. {option('top')} sets another length.")
        if self.split is None:
            note(f"Lists are scored on a held-out split: using {LIST_SPLIT}.")
        split = self.split or Split.parse(LIST_SPLIT, self.seed)
        return self._each_run(scope, split, lambda own, settings: score_lists(own, methods, int(n), settings))

    def _each_run(self, scope: Scope, split: Split, score: Callable[[Scope, RunSettings], int]) -> list[int]:
        run_ids = []
        for settings in self.sweep:
            with Scope(scope.engine) as own:
                run_ids.append(score(own, RunSettings(split, self.seed, self.segments, *settings, self.keep)))
        return run_ids
