"""The `predict` stage: one stored run for each choice of settings, of ratings or of lists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

from ..core import Source, TrustrecError, note, option, refuse_options
from ..core.console import no_repeated_notes
from ..core.settings import Names, SegmentSettings
from ..core.sweeps import SWEEPABLE, sweep, varying
from ..data.dataset import Dataset
from ..data.splits import Split, SplitData
from ..db import Engine, Relation, Scope, Table, duckdb_only, sql, stage
from ..db.memo import Memo
from ..methods.choosing import list_line_up, rating_line_up
from ..methods.line_up import LineUp
from ..methods.listing import check_length
from ..methods.method import Feature
from ..methods.registry import Registry
from ..networks.building import settings_in_force
from ..networks.controls import Control
from .lists import score_lists
from .ratings import score_ratings
from .runs import Candidate, Setup
from .segments import Segments, sample_of_users
from .validation import Validation, split_for_validation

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
    settings: Mapping[str, Any] = field(default_factory=dict)  # a sweep, with any `params`
    validate: float | None = None
    keep: bool = True
    top: int | None = None
    fallback: str | None = None
    rounded: bool = False
    imports: Mapping[str, Source] | None = None
    memo: Memo | None = None  # to share work with other experiments

    def run(self, engine: Engine, registry: Registry) -> Table:
        """The results, with a column for each setting that varies. A sweep is stored whole or not at all."""
        with stage(engine) as scope:
            runs = self.store(scope, registry)
        kind = "ratings" if self.top is None and not Dataset.read(engine).events else "lists"
        results = engine.table(sql(f"evaluate/{kind}/results", run_ids=list(runs))).records()
        return Table.of([row | _columns(runs[row["run_id"]].varied, row) for row in results])

    def store(self, scope: Scope, registry: Registry) -> dict[int, Candidate]:
        """Makes the runs inside the caller's stage, and returns each one's id with its settings."""
        engine, dataset = scope.engine, Dataset.read(scope.engine)
        dataset.require_ratings()
        n, choices = self._list_length(engine, dataset), sweep(self.settings)
        split, candidates = self._split(n, len(choices)), list[Candidate]()
        for choice, varied in zip(choices, varying(choices), strict=True):
            methods = registry.with_params(choice.pop("params"))
            network, evidence, segment_settings = settings_in_force(engine, choice)
            names = [method.name for method in candidates[0].line_up.methods] if candidates else self.methods
            line_up = replace(self, methods=names)._line_up(engine, methods, dataset, split, n)
            candidates.append(Candidate(line_up, network, evidence, varied))
        with Scope(engine) as shared:
            needs_edges = any(method.reads_edges for method in line_up.methods)
            setup = self._setup(shared, dataset, split, segment_settings, n, needs_edges=needs_edges)
            if self.validate is None:
                return {_score(setup, engine, candidate, n): candidate for candidate in candidates}
            with Scope(engine) as own, no_repeated_notes():
                inner = split_for_validation(own, split, setup.split, self.validate, self.seed)
                segments = setup.segments.within(own, inner, self._sample(own, dataset, inner, n))
                edges = setup.edges if inner.edges is setup.split.edges else self._edges(own, dataset, inner)
                validation = Validation(own, replace(setup, split=inner, segments=segments, edges=edges), candidates, n)
            runs = {}
            for place in sorted(set(validation.winners)):
                won = [method for method, winner in enumerate(validation.winners) if winner == place]
                winner = replace(candidates[place], line_up=candidates[place].line_up.only(won))
                runs[run_id := _score(setup, engine, winner, n)] = winner
                validation.store(run_id, won, int(self.seed))
            return runs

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

    def _split(self, n: int | None, choices: int) -> Split:
        if self.validate is not None:
            self._check_validation(choices)
        if self.split or (n is None and self.validate is None):
            return self.split or Split()
        note(f"{'Lists are' if n else 'The best settings are'} scored on a held-out split: using {HELD_OUT}.")
        return Split.parse(HELD_OUT, self.seed)

    def _check_validation(self, choices: int) -> None:
        validate = option("validate")
        refuse_options(f"{validate} cannot tune an outside model", imports=self.imports or None)
        if not isinstance(self.validate, Real) or not 0 < self.validate < 1:
            raise TrustrecError(f"{validate} takes a share between 0 and 1, such as 0.2, not {self.validate!r}.")
        if choices < 2:
            raise TrustrecError(
                f"{validate} has nothing to choose from. Give a setting or a parameter several values, as in "
                f"{option('horizon', '1,2,3')}."
            )
        if self.split and self.split.kind in ("loo", "kfold"):
            raise TrustrecError(
                f"Under {self.split} every rating is a test rating, so none is left for {validate}. "
                f"Use {option('split', HELD_OUT)}, another split with one test set, or {option('test')}."
            )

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
        self,
        scope: Scope,
        dataset: Dataset,
        split: Split,
        settings: SegmentSettings,
        n: int | None,
        *,
        needs_edges: bool,
    ) -> Setup:
        control, divided = self.control, split.divide(scope, dataset, needs_edges=needs_edges)
        sample = self._sample(scope, dataset, divided, n)
        segments = Segments(scope, self.segments, divided, settings, sample)
        record = {
            "split": str(split),
            "seed": self.seed if sample else split.seed,
            "undated_edges_known": split.undated_edges_known,
            "test_fingerprint": divided.test_fingerprint,
            "segment": ",".join(segment.name for segment in segments.scored) if self.segments else None,
            "sample_users": float(self.sample_users) if sample and self.sample_users else None,
            "validate": self.validate and float(self.validate),
            "control": control and control.name,
            "shuffle": control and control.shuffle,
            "shuffle_seed": self.seed if control and control.shuffle else None,
        }
        return Setup(
            dataset=dataset,
            split=divided,
            segments=segments,
            control=control,
            edges=self._edges(scope, dataset, divided),
            keep=self.keep,
            record=record,
            memo=self.memo or Memo(scope),
        )

    def _sample(self, scope: Scope, dataset: Dataset, split: SplitData, n: int | None) -> str | None:
        scorable = sql("evaluate/lists/scorable", hidden=split.hidden, dataset=dataset) if n else split.hidden
        return sample_of_users(scope, scorable, self.sample_users, self.seed)

    def _edges(self, scope: Scope, dataset: Dataset, split: SplitData) -> Relation:
        return self.control.alter(scope, dataset, split.edges, self.seed) if self.control else split.edges


def _score(setup: Setup, engine: Engine, candidate: Candidate, n: int | None) -> int:
    with Scope(engine) as scope:
        candidate = candidate.for_split(scope, setup.split)
        return score_ratings(scope, setup, candidate) if n is None else score_lists(scope, setup, candidate, n)


def _columns(varied: Mapping[str, object], row: Mapping[str, object]) -> dict[str, object]:
    """A parameter that is named like a metric must not take its place."""
    return {f"param_{name}" if name in row and name not in SWEEPABLE else name: value for name, value in varied.items()}
