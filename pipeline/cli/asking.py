"""The commands that answer from a filled database: compare, report and explain."""

from typing import TYPE_CHECKING, Any

from click import Argument

from ..core.console import note
from ..core.formats import Format, show
from .options import FORMAT, METHOD, Option, project_command
from .printing import FOR_PROGRAMS, show_comparison, show_parts, show_paths

if TYPE_CHECKING:
    from .terminal import Terminal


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
def compare(project: "Terminal", format: Format, **given: Any) -> None:
    """Say which of two methods does better, per segment.

    \b
    trustrec compare trust_cf@trust cf
    trustrec compare mixed@direct mixed --metric recall
    trustrec compare 3:trust_cf@trust 1:trust_cf@trust
    """
    printer = show if format in FOR_PROGRAMS else show_comparison
    printer(project.compare(**given), format)


@project_command(
    Option("output", "The HTML file to write.", default="report.html", short="-o"),
    Option("runs", "A run to report on. May be repeated (default: all runs of the newest data).", int, multiple=True),
    Option("tables", "A folder for the tables as Markdown, CSV and LaTeX."),
    Option("figures", "A folder for the charts as PDF and SVG."),
    Option("baseline", "A method to test every other method against."),
)
def report(project: "Terminal", output: str, **given: Any) -> None:
    """Write the findings as one HTML file that works offline.

    \b
    trustrec report --output findings.html --tables tables --figures figures --baseline item_mean
    """
    project.report(output, **given)
    note(f"The report is {output}.")


@project_command(
    Argument(["user"]),
    Argument(["item"], required=False),
    Option("method", "Such as trust_cf@signed or learned@direct. See `trustrec methods`."),
    Option("target", "Another user, to explain in place of an item."),
    Option("network", "For --target (default: signed; without distrust, trust)."),
    FORMAT,
    *METHOD,
)
def explain(project: "Terminal", format: Format, **given: Any) -> None:
    """Explain a prediction, a listed item or a user's trust.

    \b
    trustrec explain USER ITEM --method split_cf@signed
    trustrec explain USER ITEM --method learned@direct
    trustrec explain USER --target OTHER
    """
    for_people = show_parts if "item" in given else show_paths
    printer = show if format in FOR_PROGRAMS else for_people
    printer(project.explain(**given), format)
