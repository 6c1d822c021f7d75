"""Load, propagate and predict."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.console import note
from ..core.errors import TrustrecError
from ..core.settings import NetworkSettings, SegmentSettings, horizons, name_list, sort_settings
from ..core.terms import call
from ..data.dataset import Dataset
from ..data.splits import Split
from ..db.scope import stage
from ..db.templates import sql
from ..evaluate.ratings import evaluate
from ..evaluate.runs import RunSettings
from ..methods.catalogue import NAME, Method, default_line_up
from ..methods.predicting import LineUp
from ..methods.ranking import RANKERS, check_length, default_rankers, list_method
from ..networks.building import forget_networks, propagate, stored_networks
from .base import Rows
from .serving import Serving

if TYPE_CHECKING:
    from ..data.loading import LoadSummary
    from ..data.reading import Source

Names = str | Iterable[str]
LIST_SPLIT = "holdout:0.2"


class Stages(Serving[Rows]):
    def load(
        self,
        ratings: "Source | None" = None,
        trust: "Source | None" = None,
        distrust: "Source | None" = None,
        *,
        events: "Source | None" = None,
        **options: Any,
    ) -> "LoadSummary":
        """Loads files, DataFrames or database URLs. What is not given stays as it is.

        The options are those of `trustrec load`, such as `scale="1:5"` or `append=True`.
        """
        from ..data.loading import LoadOptions, load

        (given,) = sort_settings(options, LoadOptions)
        with self._removed_on_failure(), self._writing("Loading", create=True) as engine:
            sources = {"ratings": ratings, "events": events, "trust": trust, "distrust": distrust}
            with stage(engine) as scope:
                summary = load(scope, sources, LoadOptions(**given))
                if summary.edges_changed and stored_networks(engine)[0]:
                    forget_networks(engine)
                    summary.notes.append(
                        f"The edges changed, so the stored networks were removed. {call('propagate')} builds new ones."
                    )
            return summary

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
        top: int | None = None,
        pairs: "Source | None" = None,
        output: str | os.PathLike[str] | None = None,
        raw: bool = False,
        **settings: Any,
    ) -> Rows:
        """Scores the methods on hidden ratings, stores one run per horizon, and returns their `results`.

        With `top` it scores lists of that length, and returns their `list_results`. With `pairs` it stores
        nothing, and returns a prediction for each pair. The arguments and settings are those of `trustrec predict`.
        """
        fallback = fallback and fallback.strip()
        if pairs is not None:
            self._needs_duckdb("--pairs")
            _refuse(
                "--pairs hides nothing and stores no run",
                top=top,
                split=split,
                seed=seed or None,
                test=test,
                undated_edges_known=undated_edges_known,
                segment=segment,
                no_predictions=not predictions,
                **{"import": imports or None},
                **{field.name: settings.pop(field.name, None) for field in fields(SegmentSettings)},
            )
            return self._predict_pairs(pairs, methods, fallback, round, horizon, output, raw, settings)
        _refuse("Without --pairs the rows are stored, for `trustrec export` to write", output=output, raw=raw)
        if top is not None:
            self._needs_duckdb("--top")
            _refuse("--top scores lists, not ratings", fallback=fallback, round=round, **{"import": imports or None})
            split = _list_split(top, split, test)

        protocol = Split.parse(split, seed, test, undated_edges_known)
        if protocol.cut:
            self._needs_duckdb("A time split")
        segments = name_list([segment] if isinstance(segment, Path) else segment)
        with self._writing("Predicting") as engine:
            dataset = Dataset.read(engine)
            dataset.require_ratings()
            if top is None:
                line_up = self._line_up(dataset, methods, fallback, round, list(imports or {}))
                score = partial(evaluate, engine, line_up, imports=imports or {})
            else:
                from ..evaluate.lists import measure_lists

                names = name_list(methods) or [*default_rankers(dataset), *self._own_methods(dataset)]
                listing = [list_method(self._catalogue, name, dataset) for name in names]
                score = partial(measure_lists, engine, listing, n=int(top))
            sweep = [
                RunSettings(protocol, segments, *self._settings(engine, {"horizon": hops, **settings}))
                for hops in horizons(horizon)
            ]
            with engine.stage():
                run_ids = [score(run, keep=predictions) for run in sweep]
            return self._table(
                engine.table(sql("evaluate/runs/results" if top is None else "methods/lists/results", run_ids=run_ids))
            )

    def _predict_pairs(
        self,
        pairs: "Source",
        methods: Names | None,
        fallback: str | None,
        rounded: bool,
        horizon: int | str | Iterable[int] | None,
        output: str | os.PathLike[str] | None,
        raw: bool,
        settings: dict[str, Any],
    ) -> Rows:
        from ..recommend.pairs import pair_predictions

        hops, *further = horizons(horizon)
        if further:
            raise TrustrecError("--pairs takes one --horizon. Run it once for each.")
        with self._open() as engine:
            workspace = self._workspace(engine, {"horizon": hops, **settings})
            line_up = self._line_up(workspace.dataset, methods, fallback, rounded)
            return self._deliver(
                engine, pair_predictions(workspace, self._listers, line_up, pairs), output, raw, [pairs]
            )

    def _own_methods(self, dataset: Dataset) -> list[str]:
        """The user's own predictors join a default line-up, on the networks that the data can serve."""
        edges = {"direct": dataset.edges, "trust": dataset.edges, "signed": dataset.distrust_edges}
        suffixes = [f"@{network}" for network, count in edges.items() if count]
        catalogue = self._catalogue
        return [name + at for name in catalogue.own for at in (suffixes if catalogue.needs_network(name) else [""])]

    def _line_up(
        self,
        dataset: Dataset,
        methods: Names | None,
        fallback: str | None = None,
        rounded: bool = False,
        imports: Iterable[str] = (),
    ) -> LineUp:
        names = name_list(methods) or [*default_line_up(dataset), *self._own_methods(dataset)]
        for name in [*names, fallback or ""]:
            if name.partition("@")[0] in RANKERS:
                raise TrustrecError(
                    f"{name} ranks items, and predicts no rating. Use it with `predict --top 10` or `recommend`."
                )
        for name in imports:
            if not NAME.fullmatch(name) or name in [*RANKERS, *self._catalogue.names()]:
                raise TrustrecError(f"Give the import '{name}' a name of its own, of letters, digits and _.")
        outside = {name: Method(name) for name in imports}
        chosen = [
            outside.get(name) or self._catalogue.usable(name, dataset)
            for name in name_list([*names, *outside, fallback or ""])
        ]
        for method in chosen:
            if not method.predictor:
                self._needs_duckdb("--import" if method.name in outside else f"The model {method.name}")
        filler = next((method for method in chosen if method.name == fallback), None)
        return LineUp(chosen, filler, rounded)


def _refuse(reason: str, **options: object) -> None:
    """An option that would have no effect is a mistake."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise TrustrecError(f"{reason}, so --{name.replace('_', '-')} does not apply. Leave it out.")


def _list_split(top: int, split: str | None, test: "Source | None") -> str | None:
    check_length(top)
    if split is None and test is None:
        note(f"Lists are scored on a held-out split: using {LIST_SPLIT}.")
        return LIST_SPLIT
    if split is not None and Split.parse(split).kind == "loo":
        raise TrustrecError(f"--top needs a held-out split, not leave-one-out. Use --split {LIST_SPLIT} or kfold:5.")
    return split
