"""The command `load`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..core.console import printable
from .options import with_project

if TYPE_CHECKING:
    from .terminal import Terminal

Several = list[str] | None

WAYS_TO_START = """\
Name the files to load, or start with other data.

  Your own data      trustrec load --ratings ratings.csv --trust trust.csv
                     make load RATINGS=ratings.csv TRUST=trust.csv
  Likes or plays     trustrec load --events plays.csv --trust friends.csv
  A public data set  trustrec fetch filmtrust
  Generated data     trustrec demo

`trustrec load --help` lists the formats and options."""


def _text(help: str, metavar: str) -> Any:
    return Option(help=help, metavar=metavar)


@with_project()
def load(
    project: "Terminal",
    ratings: Annotated[Several, _text("User, item, rating and perhaps a time.", "SOURCE")] = None,
    events: Annotated[
        Several, _text("Likes, plays or clicks: user, item, perhaps a count and a time.", "SOURCE")
    ] = None,
    trust: Annotated[Several, _text("Source, target, and perhaps a signed weight and a time.", "SOURCE")] = None,
    distrust: Annotated[Several, _text("A separate table of blocks.", "SOURCE")] = None,
    ratings_columns: Annotated[Several, _text("Such as user=uid,item=2,rating=stars,time=5.", "COLUMNS")] = None,
    events_columns: Annotated[Several, _text("Such as user=uid,item=2,count=plays,time=5.", "COLUMNS")] = None,
    trust_columns: Annotated[Several, _text("Such as source=1,target=2,weight=4,time=3.", "COLUMNS")] = None,
    distrust_columns: Annotated[Several, _text("The same for --distrust.", "COLUMNS")] = None,
    ratings_from: Annotated[Several, _text("A file in an archive, sheet, variable, table or query.", "PART")] = None,
    events_from: Annotated[Several, _text("The same for --events.", "PART")] = None,
    trust_from: Annotated[Several, _text("The same for --trust.", "PART")] = None,
    distrust_from: Annotated[Several, _text("The same for --distrust.", "PART")] = None,
    mutual: Annotated[bool, Option("--mutual", help="Each trust edge holds both ways, like a friendship.")] = False,
    directed: Annotated[bool, Option("--directed", help="Each edge holds one way only, like a follow.")] = False,
    scale: Annotated[str | None, _text("Such as 1:5. Values outside it are refused.", "LOW:HIGH")] = None,
    step: Annotated[float | None, Option(help="The scale's step (default: from the values).")] = None,
    layout: Annotated[str | None, _text("epinions-extended, for those files as published.", "NAME")] = None,
    separator: Annotated[str | None, _text("tab, comma, semicolon, pipe, blanks, or the mark itself.", "MARK")] = None,
    encoding: Annotated[str | None, _text("For text that is not Unicode or Western, such as cp1251.", "NAME")] = None,
    time_format: Annotated[str | None, _text("Such as %d/%m/%Y.", "PATTERN")] = None,
    append: Annotated[bool, Option("--append", help="Add to the earlier rows instead of replacing them.")] = False,
    skip_bad_rows: Annotated[
        bool, Option("--skip-bad-rows", help="Load the rest, and keep bad rows in rejected_rows.")
    ] = False,
    allow_unrelated: Annotated[
        bool, Option("--allow-unrelated", help="Accept edges in which no user has a rating.")
    ] = False,
) -> None:
    """Load ratings or events, trust and distrust. What is not given stays as it is.

    A SOURCE is delimited text, Parquet, xlsx or a MATLAB file, packed or not; a database URL; or env:NAME for a
    URL in an environment variable. Repeat an option to load several, with its -from and -columns given once for all
    or once for each.

    \b
    trustrec load --ratings ratings.csv --trust trust.csv --scale 1:5
    trustrec load --events plays.csv --trust friends.csv --mutual
    trustrec load --trust follows.csv --distrust blocks.csv --distrust mutes.csv
    trustrec load --ratings ciao.zip --ratings-from rating.mat --ratings-columns user=1,item=2,rating=4
    trustrec load --ratings env:SHOP_URL --ratings-from "select customer, product, stars from reviews"
    """
    options = {name: value for name, value in locals().items() if name != "project"}
    if not any(options.values()):
        print(WAYS_TO_START)
    else:
        print(printable(str(project.load(**options)), keep_lines=True))
