"""The commands that fill a database, or take data out of it: demo, fetch, load, propagate and forget."""

import shlex
from typing import Any

from click import Argument

from ..core import note, printable
from ..core.discovery import names_in
from ..core.formats import Format, show
from ..networks import built_in
from .command import LIMITS, TEMPLATES, Option, command, project_command, repeatable
from .options import FORMAT, NETWORK
from .printing import show_results
lazy from ..data.fetch import SETS
lazy from ..data.fetch import fetch as fetch_set
lazy from .terminal import Terminal

WAYS_TO_START = """\
Name the files to load, or start with other data.

  Your own data      trustrec load --ratings ratings.csv --trust trust.csv
                     make load RATINGS=ratings.csv TRUST=trust.csv
  Likes or plays     trustrec load --events plays.csv --trust friends.csv
  A public data set  trustrec fetch filmtrust
  Generated data     trustrec demo

`trustrec load --help` lists the formats and options."""


@command(
    Option("users", "How many users to invent (default: 1000).", int),
    Option("seed", "The seed of the generated data (default: 0).", int),
    Option("output", "The HTML file to write.", default="trustrec-demo.html"),
    FORMAT,
    Option("db", "A new file, or that of an earlier demo.", default="trustrec-demo.duckdb", group="Database"),
    *LIMITS,
)
def demo(db: str, format: Format, memory: str | None = None, threads: int | None = None, **given: Any) -> None:
    """Run the whole job on generated data, in a database of its own.

    \b
    trustrec demo --users 5000 --seed 1
    """
    # An empty name must not fall back to the user's own database.
    with Terminal(db or ".", memory=memory, threads=threads) as project:
        results = project.demo(**given)
        verdicts = project.sql("select * from verdicts order by position").records()
    note("\nLeave-one-out errors on the generated data:")
    show_results(results, format)
    for row in (row for row in verdicts if row["segment"] == "all"):
        note(f"The study's verdict on {row['question']}, for {row['task']}: {row['verdict']}.")
    note(f"Explore it with `trustrec sql --db {shlex.quote(db)}`. The report is {given['output']}.")


@command(
    Argument(["name"], help="filmtrust, epinions, epinions-signed, bitcoin-otc or lastfm."),
    Option("folder", "Each set gets a folder in this one.", default="data", envvar="TRUSTREC_DATA", show_envvar=True),
    Option("mirror", "Another address that has the same downloads.", metavar="URL"),
)
def fetch(name: str, **given: Any) -> None:
    """Download a public data set, check it, and print its citation.

    \b
    trustrec fetch filmtrust
    trustrec fetch epinions --folder ~/datasets
    """
    files = {holds: f"--{holds} {shlex.quote(str(path))}" for holds, path in fetch_set(name, **given).items()}
    test, options = files.pop("test", None), " ".join(files.values())
    print(f"The publishers ask you to cite: {SETS[name].citation}.\nLoad it with: trustrec load {options}")
    if test:
        print(f"Score the published split with: trustrec predict {test}")


@project_command(
    *repeatable(
        "SOURCE",
        ratings="User, item, rating and perhaps a time.",
        events="Likes, plays or clicks: user, item, perhaps a count and a time.",
        trust="Source, target, and perhaps a signed weight and a time.",
        distrust="A separate table of blocks.",
        items="An item's id, its title and any other columns.",
    ),
    *repeatable(
        "COLUMNS",
        ratings_columns="Such as user=uid,item=2,rating=stars,time=5.",
        events_columns="Such as user=uid,item=2,count=plays,time=5.",
        trust_columns="Such as source=1,target=2,weight=4,time=3.",
        distrust_columns="The same for --distrust.",
        items_columns="Such as item=sku,title=2.",
    ),
    *repeatable(
        "PART",
        ratings_from="A file in an archive, sheet, variable, table or query.",
        events_from="The same for --events.",
        trust_from="The same for --trust.",
        distrust_from="The same for --distrust.",
        items_from="The same for --items.",
    ),
    Option("mutual", "Each trust edge holds both ways, like a friendship.", bool),
    Option("directed", "Each edge holds one way only, like a follow.", bool),
    Option("scale", "Such as 1:5. Values outside it are refused.", metavar="LOW:HIGH"),
    Option("step", "The scale's step (default: from the values).", float),
    Option("layout", "epinions-extended, for those files as published.", metavar="NAME"),
    Option("separator", "tab, comma, semicolon, pipe, blanks, or the mark itself.", metavar="MARK"),
    Option("encoding", "For text that is not Unicode or Western, such as cp1251.", metavar="NAME"),
    Option("time_format", "Such as %d/%m/%Y.", metavar="PATTERN"),
    Option("append", "Add to the earlier rows instead of replacing them.", bool),
    Option("remove", "Take the given pairs out. A row needs only its ids.", bool),
    Option("skip_bad_rows", "Load the rest, and keep bad rows in rejected_rows.", bool),
    Option("allow_unrelated", "Accept edges or items none of whose ids has a rating.", bool),
)
def load(project: Terminal, **given: Any) -> None:
    """Load ratings or events, trust, distrust and items. What is not given stays as it is.

    A SOURCE is delimited text, Parquet, xlsx or a MATLAB file, packed or not; a database URL; or env:NAME for a
    URL in an environment variable. Repeat an option to load several, with its -from and -columns given once for all
    or once for each.

    \b
    trustrec load --ratings ratings.csv --trust trust.csv --scale 1:5
    trustrec load --events plays.csv --trust friends.csv --mutual
    trustrec load --trust follows.csv --distrust blocks.csv --distrust mutes.csv
    trustrec load --remove --trust unfollows.csv
    trustrec load --items films.csv
    trustrec load --ratings ciao.zip --ratings-from rating.mat --ratings-columns user=1,item=2,rating=4
    trustrec load --ratings env:SHOP_URL --ratings-from "select customer, product, stars from reviews"
    """
    print(printable(str(project.load(**given)), keep_lines=True) if given else WAYS_TO_START)


@project_command(
    *repeatable("NAMES", networks=f"Any of {', '.join(names_in(built_in))}, or your own (default: trust,signed)."),
    FORMAT,
    *NETWORK,
    TEMPLATES,
)
def propagate(project: Terminal, format: Format, **given: Any) -> None:
    """Store the networks, in place of the earlier ones.

    \b
    trustrec propagate --horizon 3
    trustrec propagate --networks signed --conflicts nearest --decay none
    """
    show(project.propagate(**given), format)


@project_command(
    Argument(["users"], nargs=-1, required=True, help="One or more users' ids."),
    Option("allow_unknown", "Pass over ids that are not in the data.", bool),
    FORMAT,
)
def forget(project: Terminal, users: tuple[str, ...], format: Format, **given: Any) -> None:
    """Erase users, down to the file's bytes.

    It writes the file anew, and cannot be undone. Your own tables stay, and it says if one still holds an id.

    \b
    trustrec forget ann
    """
    show(project.forget(users, **given), format)
