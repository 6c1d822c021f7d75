"""The command `study`."""

from typing import TYPE_CHECKING, Any

from ..core.console import note
from ..core.formats import Format, Stream, show
from .options import FORMAT, METHOD, SEED, SEGMENTS, UNDATED, Option, project_command
from .printing import FOR_PROGRAMS

if TYPE_CHECKING:
    from .terminal import Terminal

GAINS = ("gain", "low", "high", "shuffled_gain")


@project_command(
    Option("output", "The HTML file to write.", default="report.html", short="-o"),
    Option("task", "Study only ratings, or only lists."),
    Option("split", "Such as kfold:5, holdout:0.2 or last:1 (default: one that suits the size)."),
    SEED,
    Option("test", "A file of ratings to hide, in place of a split."),
    UNDATED,
    Option("segment", "Judge only these segments: names or SQL files.", metavar="NAMES", multiple=True),
    Option("sample_users", "Score only a sample of the users: a share, or a number.", float),
    Option("top", "The length of the lists (default: 10).", int),
    FORMAT,
    *(option for option in METHOD if option.name not in ("templates", "params")),
    *SEGMENTS,
)
def study(project: "Terminal", format: Format, **given: Any) -> None:
    """Say whether trust and distrust help, and write the report.

    It fits the strongest methods with the edges, without them, and with the edges shuffled.

    \b
    trustrec study
    trustrec study --task lists --top 20 --test test.csv --output lists.html
    """
    show_verdicts(project.study(**given), format)
    note(f"The relation `verdicts` has every segment. The report is {given['output']}.")


def show_verdicts(verdicts: Stream, format: Format) -> None:
    """People get the overall verdicts, and then the segments with a clear one."""
    if format in FOR_PROGRAMS:
        return show(verdicts, format)
    rows = [row for row in verdicts.records() if not row["same_as"]]
    overall = [row for row in rows if row["segment"] == rows[0]["segment"]]
    clear = [row for row in rows if row not in overall and row["verdict"] not in ("no clear effect", "cannot tell")]
    for row in rows:
        row |= {name: f"{row[name]:+z.2%}".rjust(7) for name in GAINS if row[name] is not None}
    note("The gain is the fall in RMSE or the rise in NDCG that the edges bring, with its 95% interval.")
    filled = [name for name in GAINS if name != "shuffled_gain" or any(row[name] for row in rows)]
    return show(Stream.of(overall + clear, ["task", "question", "segment", "verdict", *filled]), format)
