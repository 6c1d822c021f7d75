"""The commands that measure methods on hidden data: study, predict, signs, compare and report."""

from typing import Any

from click import Argument

from ..core import TrustrecError, note
from ..core.formats import Format, show
from .command import TEMPLATES, Option, project_command, repeatable
from .options import DESTINATION, FORMAT, METHOD, NETWORK, SAMPLE, SEGMENTS, SWEEP, method_names, splitting
from .printing import show_comparison, show_results, show_signs, show_verdicts
lazy from .terminal import Terminal

PAGE = Option("output", "The HTML file to write.", default="report.html", short="-o")
SEGMENT = Option("segment", "Score only these segments: names or SQL files.", metavar="NAMES", multiple=True)


@project_command(
    PAGE,
    Option("task", "Study only ratings, or only lists."),
    *splitting("Such as kfold:5, holdout:0.2 or last:1 (default: one that suits the size).", hides="ratings"),
    SEGMENT,
    SAMPLE,
    Option("top", "The length of the lists (default: 10).", int),
    FORMAT,
    *(option for option in METHOD if option.name not in ("templates", "params")),
    *SEGMENTS,
)
def study(project: Terminal, format: Format, **given: Any) -> None:
    """Say whether trust and distrust help, and write the report.

    It fits the strongest methods with the edges, without them, and with the edges shuffled.

    \b
    trustrec study
    trustrec study --task lists --top 20 --test test.csv --output lists.html
    """
    show_verdicts(project.study(**given), format)
    note(f"The relation `verdicts` has every segment. The report is {given['output']}.")


@project_command(
    method_names("Such as cf,trust_cf@signed. See `trustrec methods`."),
    *splitting("loo (the default), holdout:0.2, kfold:5, time:2003-01-31 or last:1.", hides="ratings"),
    SEGMENT,
    SAMPLE,
    Option("control", "Alter the edges: trust-only, rewired or rewired-distrust.", metavar="NAME"),
    Option("shuffle", "Which shuffle a rewired control takes, for the same seed (default: 1).", int),
    Option("validate", "Pick the best settings on this share of the training data.", float, metavar="SHARE"),
    Option("fallback", "A method to fill in where another has no prediction."),
    Option("round", "Snap predictions to the scale's steps.", bool),
    Option("imports", "Score outside predictions or lists too.", metavar="NAME=FILE", multiple=True),
    Option("predictions", "Keep only the results.", bool, flag_value=False),
    Option("top", "Score lists of this length, by recall and NDCG.", int),
    Option("pairs", "Predict this file's (user, item) pairs, and store nothing."),
    *DESTINATION,
    FORMAT,
    *SWEEP,
    *SEGMENTS,
)
def predict(project: Terminal, format: Format, imports: tuple[str, ...] = (), **given: Any) -> None:
    """Predict hidden ratings, store the run and print its errors.

    A setting of networks or methods, or a --param, takes several values, and gives a run for each combination.
    Those, --methods, --segment and --import may be repeated.

    \b
    trustrec predict
    trustrec predict --methods cf,trust_cf@signed --split kfold:5 --fallback item_mean
    trustrec predict --methods trust_cf@trust --horizon 1,2,3 --segment cold_users
    trustrec predict --methods trust_cf@trust --horizon 1,2,3 --threshold 0,0.5 --validate 0.2
    trustrec predict --top 10
    trustrec predict --pairs pairs.csv --methods trust_cf@signed --fallback item_mean
    """
    files = {name: file for name, _, file in (text.partition("=") for text in imports)}
    if len(files) < len(imports) or not all(files.values()):
        raise TrustrecError("Write each import as --import NAME=FILE, with a name of its own.")
    rows = project.predict(imports=files, **given)
    if "pairs" in given:
        show(rows, format)
    else:
        show_results(
            rows, format, every_segment="segment" in given, with_horizon={"validate", "horizon"} <= given.keys()
        )


@project_command(
    *repeatable(
        "NAMES",
        methods="fitted, reputation, always_trust, any network, or all (default: those three, trust and signed).",
    ),
    *splitting("holdout:0.2 (the default), kfold:5 or time:2013-01-31.", hides="signed edges"),
    Option("reverse", "Leave out the edge from the target back to the source.", bool, flag_value=False),
    Option("pairs", "Give each (source, target) pair of this file a probability of trust, and store nothing."),
    *DESTINATION,
    FORMAT,
    *NETWORK,
    TEMPLATES,
)
def signs(project: Terminal, format: Format, **given: Any) -> None:
    """Hide edges, and predict whether each is trust or distrust. It needs no ratings.

    \b
    trustrec signs
    trustrec signs --methods all --split kfold:5
    trustrec signs --split time:2014-01-01 --no-reverse
    trustrec signs --pairs requests.csv --output probabilities.csv
    """
    (show if "pairs" in given else show_signs)(project.signs(**given), format)


@project_command(
    Argument(["a"], help="A method, or RUN:METHOD."),
    Argument(["b"], help="The method to compare it with."),
    Option("run", "The run to take them from (default: the newest that has them).", int),
    Option(
        "metric",
        "mae (the default) or rmse; for lists and people, ndcg or recall; for signs, auc, macro_f1 or accuracy.",
    ),
    FORMAT,
)
def compare(project: Terminal, format: Format, **given: Any) -> None:
    """Say which of two methods does better, per segment.

    \b
    trustrec compare trust_cf@trust cf
    trustrec compare mixed@direct mixed --metric recall
    trustrec compare 3:trust_cf@trust 1:trust_cf@trust
    """
    show_comparison(project.compare(**given), format)


@project_command(
    PAGE,
    Option("runs", "A run to report on. May be repeated (default: the newest of each kind).", int, multiple=True),
    Option("tables", "A folder for the tables as Markdown, CSV and LaTeX."),
    Option("figures", "A folder for the charts as PDF and SVG."),
    Option("baseline", "A method to test every other method against."),
)
def report(project: Terminal, output: str, **given: Any) -> None:
    """Write the findings as one HTML file that works offline.

    \b
    trustrec report --output findings.html --tables tables --figures figures --baseline item_mean
    """
    project.report(output, **given)
    note(f"The report is {output}.")
