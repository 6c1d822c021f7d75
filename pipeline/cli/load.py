"""The command `load`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..core.console import printable
from .options import with_project

if TYPE_CHECKING:
    from .face import Terminal

WAYS_TO_START = """\
Name the files to load, or start with other data.

  Your own data      trustrec load --ratings ratings.csv --trust trust.csv
                     make load RATINGS=ratings.csv TRUST=trust.csv
  A public data set  trustrec fetch filmtrust
  Generated data     trustrec demo

`trustrec load --help` lists the formats and options."""


def _text(help: str, metavar: str) -> Any:
    return Option(help=help, metavar=metavar)


@with_project()
def load(
    project: "Terminal",
    ratings: Annotated[str | None, _text("User, item, rating and perhaps a time.", "SOURCE")] = None,
    trust: Annotated[str | None, _text("Source, target, and perhaps a signed weight and a time.", "SOURCE")] = None,
    distrust: Annotated[str | None, _text("A separate block list.", "SOURCE")] = None,
    ratings_columns: Annotated[str | None, _text("Such as user=uid,item=2,rating=stars,time=5.", "COLUMNS")] = None,
    trust_columns: Annotated[str | None, _text("Such as source=1,target=2,weight=4,time=3.", "COLUMNS")] = None,
    distrust_columns: Annotated[str | None, _text("The same for --distrust.", "COLUMNS")] = None,
    ratings_from: Annotated[str | None, _text("A file in an archive, sheet, variable, table or query.", "PART")] = None,
    trust_from: Annotated[str | None, _text("The same for --trust.", "PART")] = None,
    distrust_from: Annotated[str | None, _text("The same for --distrust.", "PART")] = None,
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
    """Load ratings, trust and distrust. What is not given stays as it is.

    A SOURCE is delimited text, Parquet, xlsx or a MATLAB file, packed or not; a database URL; or env:NAME for a
    URL in an environment variable.

    \b
    trustrec load --ratings ratings.csv --trust trust.csv --scale 1:5
    trustrec load --trust follows.csv --distrust blocks.csv
    trustrec load --ratings ciao.zip --ratings-from rating.mat --ratings-columns user=1,item=2,rating=4
    trustrec load --ratings env:SHOP_URL --ratings-from "select customer, product, stars from reviews"
    """
    options = {name: value for name, value in locals().items() if name != "project"}
    if all(value is None or value is False for value in options.values()):
        print(WAYS_TO_START)
    else:
        print(printable(str(project.load(**options)), keep_lines=True))
