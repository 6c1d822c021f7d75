"""The command that predicts whether edges are trust or distrust."""

from typing import TYPE_CHECKING, Any

from ..core.console import note
from ..core.formats import Format, Stream, show
from .options import DESTINATION, FORMAT, NETWORK, SEED, TEMPLATES, UNDATED, Option, project_command
from .printing import FOR_PROGRAMS

if TYPE_CHECKING:
    from .terminal import Terminal

METRICS = ["method", "auc", "macro_f1", "accuracy", "coverage", "covered_accuracy"]


@project_command(
    Option(
        "methods",
        "fitted, reputation, always_trust, any network, or all (default: those three, trust and signed).",
        metavar="NAMES",
        multiple=True,
    ),
    Option("split", "holdout:0.2 (the default), kfold:5 or time:2013-01-31."),
    SEED,
    Option("test", "A file of signed edges to hide, in place of a split."),
    UNDATED,
    Option("reverse", "Leave out the edge from the target back to the source.", bool, flag_value=False),
    Option("pairs", "Give each (source, target) pair of this file a probability of trust, and store nothing."),
    *DESTINATION,
    FORMAT,
    *NETWORK,
    TEMPLATES,
)
def signs(project: "Terminal", format: Format, **given: Any) -> None:
    """Hide edges, and predict whether each is trust or distrust. It needs no ratings.

    \b
    trustrec signs
    trustrec signs --methods all --split kfold:5
    trustrec signs --split time:2014-01-01 --no-reverse
    trustrec signs --pairs requests.csv --output probabilities.csv
    """
    rows = project.signs(**given)
    if "pairs" in given:
        return show(rows, format)
    results = rows.records()
    show(Stream.of(results, rows.columns if format in FOR_PROGRAMS else METRICS), format)
    return note(
        "Stored as run {run_id}, with {edges:,} hidden edges, {distrust_edges:,} of them distrust. "
        "The relation `sign_predictions` has each of them.".format_map(results[0])
    )
