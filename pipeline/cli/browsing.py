"""The commands that show what is there: export, sql, status, runs and methods."""

import sys
from typing import Any

from click import Argument

from ..core import TrustrecError, note, printable, refuse_options
from ..core.formats import Format, Stream, cell, show
from .command import Option, project_command
from .options import DESTINATION, FORMAT, METHOD, SEED, UNDATED
lazy from .terminal import Terminal

LEGEND = """\
r: a rater's rating. dev: r less the rater's mean. m: the user's mean. M: the top of the scale.
t, d: the user's trust and distrust in the rater. w: their correlation, if positive. q: the rater's earned trust.
mean(x; v): Σ v·x / Σ v over the item's other raters. [x]₀: x, or 0 if its denominator is 0."""


@project_command(
    Argument(["what"], required=False, metavar="[RELATION_OR_QUERY]"),
    Option("output", "A .parquet, .csv or .xlsx file, or a URL; for a split, a folder.", short="-o", required=True),
    Option("split", "Write the folds of holdout:0.2, kfold:5, time:2003-01-31 or last:1."),
    SEED,
    UNDATED,
    Option("type", "The files of a split: csv (default), parquet or xlsx."),
    *DESTINATION[1:],
    FORMAT,
)
def export(project: Terminal, format: Format, what: str = "", split: str = "", **given: Any) -> None:
    """Write rows to a file or a table, or a split to a folder.

    \b
    trustrec export results --output results.xlsx
    trustrec export "select * from predictions where run_id = 1" --output run.parquet
    trustrec export --split kfold:5 --seed 0 --output folds
    """
    if bool(what) == bool(split):
        raise TrustrecError("Say what to export: a relation such as `results`, a query, or --split. Give only one.")
    if split:
        refuse_options("A split is several files", table=given.get("table"))
        show(project.export_split(split, **given), format)
    elif "type" in given:
        raise TrustrecError("--type is for a split. The ending of --output picks the format of one file.")
    else:
        show(project.export(what, given["output"], table=given.get("table"), raw="raw" in given), format)


@project_command(
    Argument(["query"], required=False, help="Without one, DuckDB's own shell opens."),
    Option("write", "Allow changes to the database.", bool),
    FORMAT,
)
def sql(project: Terminal, format: Format, query: str | None = None, write: bool = False) -> None:
    """Run one query, or open a shell. Read-only unless --write.

    \b
    trustrec sql "select * from users order by distrusted_by desc limit 5"
    trustrec sql < script.sql
    """
    if query is None:
        sys.exit(project.shell(write=write, mode=None if format == Format.table else format))
    rows = project.sql(query, write=write)
    if format == Format.table and rows.columns == ["explain_key", "explain_value"]:
        for _, plan in rows.rows:
            print(printable(plan, keep_lines=True))
    else:
        show(rows, format)


@project_command(FORMAT)
def status(project: Terminal, format: Format) -> None:
    """Show what is loaded, propagated and run."""
    rows = project.status()
    if format == Format.table:
        (facts,) = rows.records()
        shown = {name: f"{v:g}" if isinstance(v, float) else cell(v) for name, v in facts.items() if v is not None}
        rows = Stream(["database", project.db], list(shown.items()))
    show(rows, format)


@project_command(Option("drop", "Remove this run. May be repeated.", int, metavar="RUN", multiple=True), FORMAT)
def runs(project: Terminal, format: Format, drop: tuple[int, ...] = ()) -> None:
    """List the stored runs, or drop some.

    \b
    trustrec runs --drop 1 --drop 2
    """
    if drop:
        project.drop_runs(drop)
        note(f"Dropped run {', '.join(map(str, dict.fromkeys(drop)))}.")
    rows = project.runs()
    records = rows.records()
    if format == Format.table and records:
        rows = Stream.of(records, [name for name in rows.columns if any(run[name] is not None for run in records)])
    show(rows, format)


@project_command(
    Argument(["name"], required=False, help="Such as cf or trust_cf@signed."),
    Option("sql", "Print one query for its leave-one-out predictions.", bool),
    FORMAT,
    *METHOD,
)
def methods(project: Terminal, format: Format, name: str | None = None, sql: bool = False, **settings: Any) -> None:
    """List the methods with formula and source, or show one.

    \b
    trustrec methods split_cf
    trustrec methods split_cf@signed --sql
    """
    if sql:
        if name is None:
            raise TrustrecError("--sql needs a method, as in `trustrec methods trust_cf@trust --sql`.")
        print(printable(project.method_sql(name, **settings).expandtabs(4), keep_lines=True))
    elif name is not None and format == Format.table:
        (facts,) = project.methods(name).records()
        for field, value in facts.items():
            if value:
                print(f"{field:<12}{printable(value, keep_lines=True)}".replace("\n", "\n" + " " * 12))
    else:
        show(project.methods(name), format)
    if format == Format.table and not sql:
        note(LEGEND)
