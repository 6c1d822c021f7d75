"""Load, propagate and predict."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..dataset import Dataset
from ..errors import TrustrecError
from ..evaluation import evaluate
from ..methods import NAME, Method, default_line_up
from ..networks import propagate
from ..predicting import LineUp
from ..runs import RunSettings
from ..settings import NetworkSettings, horizons, name_list, sort_settings
from ..splits import Split
from ..storage import removed_on_failure
from ..templates import sql
from .base import Base, Rows

if TYPE_CHECKING:
    from ..inputs import Source
    from ..load import LoadSummary

Names = str | Iterable[str]


class Stages(Base[Rows]):
    def load(
        self,
        ratings: "Source | None" = None,
        trust: "Source | None" = None,
        distrust: "Source | None" = None,
        **options: Any,
    ) -> "LoadSummary":
        """Loads files, DataFrames or database URLs. What is not given stays as it is.

        The options are those of `trustrec load`, such as `scale="1:5"` or `append=True`.
        """
        from ..load import LoadOptions, load

        (given,) = sort_settings(options, LoadOptions)
        with removed_on_failure(self.db, self.close), self._writing("Loading", create=True) as engine:
            return load(engine.duck("load"), ratings, trust, distrust, LoadOptions(**given))

    def propagate(self, horizon: int = 2, networks: Names = "trust,signed", **settings: Any) -> Rows:
        """Stores the networks in place of the earlier ones, and returns their reach.

        The settings are `decay`, `decay_rate`, `conflicts` and `mole_threshold`.
        """
        (given,) = sort_settings({"horizon": horizon, **settings}, NetworkSettings)
        with self._writing("Propagating") as engine:
            propagate(engine, name_list(networks), NetworkSettings(**given))
            return self._table(engine.table(sql("networks/reach")))

    def predict(
        self,
        methods: Names | None = None,
        *,
        split: str | None = None,
        seed: int = 0,
        test: "Source | None" = None,
        undated_edges_known: bool = False,
        segment: str | Path | Iterable[str | Path] | None = None,
        horizon: int | str | Iterable[int] | None = None,
        fallback: str | None = None,
        round: bool = False,
        imports: "Mapping[str, Source] | None" = None,
        predictions: bool = True,
        **settings: Any,
    ) -> Rows:
        """Scores the methods on hidden ratings, stores one run per horizon, and returns their `results`.

        The arguments and settings are those of `trustrec predict`.
        """
        protocol = Split.parse(split, seed, test, undated_edges_known)
        segments = name_list([segment] if isinstance(segment, Path) else segment)
        with self._writing("Predicting") as engine:
            dataset = Dataset.read(engine)
            dataset.require_ratings()
            line_up = self._line_up(dataset, methods, fallback, round, list(imports or {}))
            sweep = [
                RunSettings(protocol, segments, *self._settings(engine, {"horizon": hops, **settings}))
                for hops in horizons(horizon)
            ]
            with engine.stage():
                run_ids = [evaluate(engine, line_up, run, imports or {}, keep=predictions) for run in sweep]
            return self._table(engine.table(sql("runs/results", run_ids=run_ids)))

    def _line_up(
        self,
        dataset: Dataset,
        methods: Names | None,
        fallback: str | None = None,
        rounded: bool = False,
        imports: Iterable[str] = (),
    ) -> LineUp:
        names = name_list(methods) or default_line_up(dataset)
        for name in imports:
            if not NAME.fullmatch(name) or name in self._catalogue.names():
                raise TrustrecError(f"Give the import '{name}' a name of its own, of letters, digits and _.")
        outside = {name: Method(name) for name in imports}
        chosen = [
            outside.get(name) or self._catalogue.usable(name, dataset)
            for name in name_list([*names, *outside, fallback or ""])
        ]
        filler = next((method for method in chosen if method.name == fallback), None)
        return LineUp(chosen, filler, rounded)
