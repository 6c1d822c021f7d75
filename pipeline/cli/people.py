"""The command that suggests whom to follow."""

from typing import TYPE_CHECKING, Any

from click import Argument

from ..core.formats import Format, show
from .options import DESTINATION, FORMAT, SEED, UNDATED, Option, project_command
from .printing import show_results

if TYPE_CHECKING:
    from .terminal import Terminal


@project_command(
    Argument(["users"], nargs=-1, help="One or more users' ids."),
    Option("n", "The length of a list (default: 10, and 20 when lists are measured).", int, short="-n"),
    Option("all", "Make every user's list.", bool),
    *DESTINATION,
    Option("split", "Measure the lists on hidden edges: holdout:0.2, kfold:5 or time:2013-01-31."),
    Option("test", "Measure them on this file of edges, in place of a split."),
    SEED,
    UNDATED,
    Option(
        "methods",
        "What to measure: most_followed, friends_in_common, followers_first or people (default: all four).",
        metavar="NAMES",
        multiple=True,
    ),
    Option("sample_users", "Measure only this share or number of the users.", float),
    FORMAT,
)
def people(project: "Terminal", format: Format, users: tuple[str, ...] = (), **given: Any) -> None:
    """Suggest whom to follow, with a reason for each. It needs no ratings.

    \b
    trustrec people ann -n 5
    trustrec people --all --output people.parquet
    trustrec people --split holdout:0.2
    """
    rows = project.people(users[0] if len(users) == 1 else users or None, **given)
    (show_results if given.keys() & {"split", "test"} else show)(rows, format)
