"""The predict stage: hides ratings, predicts them, and stores the run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from ..db.engine import Engine
from ..db.templates import sql
from ..methods.imports import read_import
from ..methods.predicting import LineUp, predictions
from . import metrics
from .runs import Run, RunSettings

if TYPE_CHECKING:
    from ..data.reading import Source


def evaluate(
    engine: Engine, line_up: LineUp, settings: RunSettings, imports: Mapping[str, "Source"], *, keep: bool
) -> int:
    """Call it inside a stage. `keep` stores the predictions too. Returns the run's id."""
    if settings.split.kind == "loo":
        line_up.refuse_models()
    run = Run(engine, settings, line_up.networks)
    line_up = replace(line_up, imports={name: f"imported_{place}" for place, name in enumerate(imports)})
    for name, source in imports.items():
        read_import(engine, name, source, run.division.hidden, line_up.imports[name])

    shape = {"run_id": run.id, "methods": len(line_up.methods), "fallback": bool(line_up.fallback)}
    folds, has_sums = run.division.folds or 1, False
    for fold in run.division.each_fold(engine):
        for batch in predictions(
            run.workspace,
            line_up,
            fold.known,
            run.segments.targets(fold),
            leave_one_out=run.division.leave_one_out,
            carried=("rating", "segments"),
            description=f"Fold {fold.number + 1} of {folds}: predicting" if folds > 1 else "Predicting",
        ):
            engine.define("batch_predictions", batch)
            if keep:
                engine.append("_store.predictions", sql("evaluate/runs/predictions", fold=fold.number, **shape))
            add = engine.append if has_sums else engine.define
            add("user_sums", sql("evaluate/metrics/user_sums", fold=fold.number, **shape))
            has_sums = True

    pooled = engine.table(sql("evaluate/metrics/sums", by_fold=False, **shape))
    by_fold = engine.table(sql("evaluate/metrics/sums", by_fold=True, **shape)) if folds > 1 else None
    results = metrics.results(pooled, by_fold, line_up.labels, [s.name for s in run.segments.scored])
    engine.append_records("_store.results", [{"run_id": run.id, **result} for result in results])
    fallback = line_up.fallback.name if line_up.fallback else None
    run.finish(line_up.labels, has_predictions=keep, fallback=fallback, rounded=line_up.rounded)
    return run.id
