"""The probability of trust for given pairs of users, from all the loaded edges."""

from ...core import Source, note
from ...data.dataset import STORED_EDGES, Dataset
from ...data.exporting.destination import Destination
from ...data.exporting.writing import delivery
from ...data.reading import USER_PAIRS, read
from ...db import Scope, Table
from .edges import are_mutual, require_both_signs, step
from .model import fitted_scores

NOTES = {
    "unseen": "Pairs with a user who has no edge, judged by what is known of the other",
    "stated": "Pairs that have an edge already, which is left out of their counts",
    "to_self": "Pairs of a user with themselves, which get no probability",
}


def predict_signs(scope: Scope, pairs: Source, reverse: bool, to: Destination) -> Table:
    engine = scope.engine
    require_both_signs(Dataset.read(engine))
    deliver = delivery(engine, to, [pairs])
    given = scope.table(step("given_pairs", ids=read(scope, pairs, USER_PAIRS).relation))
    for kind, number in engine.record(step("pair_counts", given=given)).items():
        if number:
            note(f"{NOTES[kind]}: {number:,}.")
    scores = fitted_scores(scope, STORED_EDGES, given, reverse=reverse and not are_mutual(engine))
    return deliver(scope, step("probabilities", given=given, scores=scope.table(scores)))
