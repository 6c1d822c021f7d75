"""The commands that serve lists: fit, recommend and similar."""

from typing import TYPE_CHECKING, Any

from click import Argument

from ..core.formats import Format, show
from .options import DESTINATION, FORMAT, METHOD, Option, project_command

if TYPE_CHECKING:
    from .terminal import Terminal

LENGTH = Option("n", "The length of a list (default: 10).", int, short="-n")


@project_command(
    Option(
        "methods",
        "Such as learned@signed, blend@trust or people (default: learned@direct; without ratings, people).",
        metavar="NAMES",
        multiple=True,
    ),
    FORMAT,
    *METHOD,
)
def fit(project: "Terminal", format: Format, **given: Any) -> None:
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
    Option(
        "candidates",
        "List only these: a file or a query of item_id, or of user_id and item_id.",
        metavar="ITEMS",
        multiple=True,
    ),
    Option("exclude", "Never list these: a file or a query, likewise.", metavar="ITEMS", multiple=True),
    Option("candidates_from", "The table or query, where --candidates is a URL.", metavar="PART", multiple=True),
    Option("exclude_from", "The same for --exclude.", metavar="PART", multiple=True),
    Option("all", "Make every user's list.", bool),
    Option("allow_unknown", "Give a user who is not in the data the popular list.", bool),
    *DESTINATION,
    FORMAT,
    *METHOD,
)
def recommend(project: "Terminal", format: Format, users: tuple[str, ...] = (), **given: Any) -> None:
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
def similar(project: "Terminal", format: Format, **given: Any) -> None:
    """List the items that the same people like. It only reads the database.

    \b
    trustrec similar ITEM -n 5
    trustrec similar --all --output similar.parquet
    """
    show(project.similar(**given), format)
