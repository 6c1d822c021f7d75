"""The commands that answer from all the loaded data: fit, recommend, similar, people and explain."""

from typing import Any

from click import Argument

from ..core.formats import Format, show
from .command import Option, project_command, repeatable
from .options import DESTINATION, FORMAT, METHOD, SAMPLE, splitting
from .printing import show_parts, show_paths, show_results
lazy from .terminal import Terminal

LENGTH = Option("n", "The length of a list (default: 10).", int, short="-n")


@project_command(
    *repeatable(
        "NAMES",
        methods="Such as learned@signed, blend@trust or people (default: learned@direct; without ratings, people).",
    ),
    FORMAT,
    *METHOD,
)
def fit(project: Terminal, format: Format, **given: Any) -> None:
    """Fit the models that serve lists, and store them.

    A fit takes the place of that method's earlier one. It goes on serving when new data is loaded.

    \b
    trustrec fit
    trustrec fit --methods learned@direct,blend@trust
    """
    show(project.fit(**given), format)


@project_command(
    Argument(["users"], nargs=-1, help="One or more users' ids."),
    LENGTH,
    Option("method", "A ranker or a predictor (default: learned@direct; for named users without a fit, mixed@direct)."),
    *repeatable(
        "ITEMS",
        candidates="List only these: a file or a query of item_id, or of user_id and item_id.",
        exclude="Never list these: a file or a query, likewise.",
    ),
    *repeatable(
        "PART",
        candidates_from="The table or query, where --candidates is a URL.",
        exclude_from="The same for --exclude.",
    ),
    Option("all", "Make every user's list.", bool),
    Option("allow_unknown", "Give a user who is not in the data the popular list.", bool),
    *DESTINATION,
    FORMAT,
    *METHOD,
)
def recommend(project: Terminal, format: Format, users: tuple[str, ...] = (), **given: Any) -> None:
    """List the best items that a user has not rated. It only reads the database.

    --candidates and --exclude may be repeated, and each then holds the rows of all its values.

    \b
    trustrec recommend ann -n 5
    trustrec recommend ann bo newcomer --allow-unknown
    trustrec recommend ann --method trust_cf@signed --exclude sold_out.csv
    trustrec recommend ann --candidates "select item_id from items where ratings >= 5"
    trustrec recommend --all --output lists.parquet
    trustrec recommend --all --output env:SHOP_URL --table lists --exclude env:SHOP_URL --exclude-from sold_out
    """
    show(project.recommend(users[0] if len(users) == 1 else users or None, **given), format)


@project_command(
    Argument(["item"], required=False, help="The item's id."),
    LENGTH,
    Option("all", "Make every item's list.", bool),
    *DESTINATION,
    FORMAT,
)
def similar(project: Terminal, format: Format, **given: Any) -> None:
    """List the items that the same people like. It only reads the database.

    \b
    trustrec similar ITEM -n 5
    trustrec similar --all --output similar.parquet
    """
    show(project.similar(**given), format)


@project_command(
    Argument(["users"], nargs=-1, help="One or more users' ids."),
    Option("n", "The length of a list (default: 10, and 20 when lists are measured).", int, short="-n"),
    Option("all", "Make every user's list.", bool),
    *DESTINATION,
    *splitting("Measure the lists on hidden edges: holdout:0.2, kfold:5 or time:2013-01-31.", hides="edges"),
    *repeatable(
        "NAMES",
        methods="What to measure: most_followed, friends_in_common, followers_first or people (default: all four).",
    ),
    SAMPLE,
    FORMAT,
)
def people(project: Terminal, format: Format, users: tuple[str, ...] = (), **given: Any) -> None:
    """Suggest whom to follow, with a reason for each. It needs no ratings.

    \b
    trustrec people ann -n 5
    trustrec people --all --output people.parquet
    trustrec people --split holdout:0.2
    """
    rows = project.people(users[0] if len(users) == 1 else users or None, **given)
    (show_results if given.keys() & {"split", "test"} else show)(rows, format)


@project_command(
    Argument(["user"]),
    Argument(["item"], required=False),
    Option("method", "Such as trust_cf@signed or learned@direct. See `trustrec methods`."),
    Option("target", "Another user, to explain in place of an item."),
    Option("network", "For --target (default: signed; without distrust, trust)."),
    FORMAT,
    *METHOD,
)
def explain(project: Terminal, format: Format, **given: Any) -> None:
    """Explain a prediction, a listed item or a user's trust.

    \b
    trustrec explain USER ITEM --method split_cf@signed
    trustrec explain USER ITEM --method learned@direct
    trustrec explain USER --target OTHER
    """
    (show_parts if "item" in given else show_paths)(project.explain(**given), format)
