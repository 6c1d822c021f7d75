"""Predicts given (user, item) pairs from all the loaded ratings. It only reads the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..core.console import note
from ..data.splits import STORED_RATINGS
from ..db.templates import Query, sql
from ..evidence.scoring import Workspace
from ..methods.by_predictions import ByPredictions
from ..methods.listers import Listers
from ..methods.predicting import LineUp, finished, scorer_for
from .recommending import with_networks

if TYPE_CHECKING:
    from ..data.reading import Source

# For up to this many pairs, a sorted copy of all the ratings costs more than it saves.
FEW_PAIRS = 100


@contextmanager
def pair_predictions(workspace: Workspace, listers: Listers, line_up: LineUp, pairs: "Source") -> Iterator[Query]:
    """Yields the query of the predictions. A pair's own rating is hidden from the formulas, as under leave-one-out."""
    from ..data.reading import PAIRS, read_table

    engine = workspace.engine.duck("--pairs")
    models = listers.get(workspace, [method for method in line_up.methods if not method.predictor])
    with engine.stage():
        read_table(engine, "given_ids", pairs, PAIRS)
        engine.define("given_pairs", sql("recommend/given_pairs"))
        counts = engine.record(sql("recommend/pair_counts"))
        workspace = with_networks(workspace, line_up.networks, "given_pairs")

        tables = {model.method.name: f"fitted_{place}" for place, model in enumerate(models)}
        for model in models:
            assert isinstance(model, ByPredictions) and model.fitted
            engine.define("pair_targets", sql("recommend/pair_targets", rated=None))
            model.fitted.predict("pair_targets", tables[model.method.name])

        for place, scores in enumerate(_batches(workspace, line_up, counts["unrated"], counts["rated"])):
            (engine.append if place else engine.define)("predicted_pairs", finished(workspace, line_up, scores, tables))

        if counts["unseen"]:
            note(f"Pairs with a user or an item that is not in the data: {counts['unseen']:,}.")
        if counts["rated"] and models:
            note(f"Pairs whose own rating is in the fit of {', '.join(tables)}: {counts['rated']:,}.")
        yield sql("recommend/pair_predictions", methods=len(line_up.methods)).bind(methods=line_up.labels)


def _batches(workspace: Workspace, line_up: LineUp, unrated: int, rated: int) -> Iterator[Query]:
    engine = workspace.engine
    for is_rated, pairs in ((False, unrated), (True, rated)):
        engine.define("pair_targets", sql("recommend/pair_targets", rated=is_rated))
        scorer = scorer_for(workspace, line_up, STORED_RATINGS, leave_one_out=is_rated)
        if pairs > FEW_PAIRS:
            yield from scorer.batches("pair_targets")
        elif pairs:
            for name, query in (scorer.known_steps(sort=False) | scorer.batch_steps("pair_targets")).items():
                engine.define(name, query, lazy=name in ("raters", "item_totals"))
            yield scorer.scores()
