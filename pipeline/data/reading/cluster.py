"""Presents text and Parquet files to Spark as cells. Only their first rows come to the driver."""

import os
import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from pyspark.sql import DataFrame
from pyspark.sql.functions import monotonically_increasing_id

from ...core.errors import TrustrecError
from ...db.spark.engine import SparkEngine
from ...db.spark.warehouse import hadoop_path, literal
from ...db.templates import sql
from .cells import MARKS, Cells, as_sample, text_form, text_layout
from .layout import BLANKS, SAMPLE_ROWS, choose_layout
from .request import Request
from .sources import Source

OTHER_FORMATS = {".zip", ".tar", ".tgz", ".xz", ".xlsx", ".xls", ".xlsb", ".ods", ".mat", ".json", ".sqlite", ".db"}
DATABASE = re.compile(r"env:|(postgres|mysql|mariadb|sqlite|mssql|oracle|duckdb)[\w+]*://")
QUOTED = r' *"((?:[^"]++|"")*+)" *'


def open_on_cluster(engine: SparkEngine, source: Source, request: Request) -> Cells:
    if not isinstance(source, str | os.PathLike):
        engine.duck("Loading a DataFrame")
    path = os.fspath(source)
    if DATABASE.match(path):
        engine.duck("Loading from a database")
    for ending in OTHER_FORMATS.intersection(PurePosixPath(path.lower()).suffixes[-2:]):
        engine.duck(f"Loading a {ending} file")
    if request.part is not None:
        engine.duck(f"--{request.option}-from")
    if request.encoding is not None and request.encoding.lower() not in ("utf-8", "utf8"):
        engine.duck(f"--encoding {request.encoding}")

    files, full = hadoop_path(engine.session, path)
    if not files.exists(full):
        raise TrustrecError(f"There is no file {full.toString()}. Check the path.")
    pattern, reader = literal(full.toString()), engine.session.read
    lines = reader.option("recursiveFileLookup", True).text(pattern)
    if not (first := min(lines.inputFiles(), default=None)):
        raise TrustrecError(f"{path} holds no {request.shape.noun}. Spark skips names that start with _ or a dot.")
    if _is_parquet(engine, first):
        cells = _from_parquet(engine, path, engine.session.read.option("mergeSchema", True).parquet(pattern), request)
    else:
        cells = _from_lines(engine, path, lines, request)
    if cells.layout.time.formats:
        engine.duck(f"Reading the times of {path} as {cells.layout.time.description}")
    return cells


def _is_parquet(engine: SparkEngine, address: str) -> bool:
    files, path = hadoop_path(engine.session, unquote(address))
    stream = files.open(path)
    try:
        return bytes(stream.readNBytes(5)) == b"PAR1\x15"
    finally:
        stream.close()


def _first_rows(engine: SparkEngine, rows: DataFrame) -> list[tuple[str | None, ...]]:
    """Defines `given_frame`, whose rows are numbered in the order of the files."""
    width = len(rows.columns)
    cells = rows.toDF(*(f"c{index}" for index in range(width)))
    origin = ("_metadata.file_path", "_metadata.file_block_start", monotonically_increasing_id().alias("place"))
    engine.register("given_files", cells.select("*", *origin))
    engine.define("given_frame", sql("data/reading/lines", width=width))
    return engine.table(sql("data/reading/first_lines", width=width, rows=SAMPLE_ROWS)).rows


def _from_parquet(engine: SparkEngine, label: str, rows: DataFrame, request: Request) -> Cells:
    layout = choose_layout(label, as_sample(_first_rows(engine, rows)), rows.columns, request, text=False)
    floats = tuple(index for index, (_, kind) in enumerate(rows.dtypes) if kind in ("double", "float"))
    return Cells(label, "Parquet", layout, "frame", floats=floats, numbered=True)


def _from_lines(engine: SparkEngine, label: str, lines: DataFrame, request: Request) -> Cells:
    top = [str(line) for (line,) in _first_rows(engine, lines)]
    if any("\0" in line for line in top):
        raise TrustrecError(f"{label} is not a table that Spark reads. Save it as Parquet, or as CSV in UTF-8.")
    separator, quoted, layout = text_layout(label, top, request)
    end = r"[ \t]+" if separator == BLANKS else re.escape(separator)
    in_quotes = QUOTED.replace("((", "(?:(").rstrip(" *" if separator == BLANKS else "") + "|" if quoted else ""
    patterns = {"separator": separator, "field": f"(?s)({in_quotes}.*?){end}", "quoted": f"^{QUOTED}$"}
    faults = engine.native(sql("db/spark/unreadable_lines", quoted=quoted).bind(**patterns)).collect()[0]
    if faults.not_unicode:
        raise TrustrecError(f"{label}, line {faults.not_unicode}: the text is not UTF-8. Save the file as UTF-8.")
    if faults.open_quote:
        raise TrustrecError(
            f"{label}, line {faults.open_quote}: a quoted field does not end with its quote on this line, and Spark "
            "reads one row from each. Close the quote, or save the table as Parquet."
        )
    shape = {"first_line": layout.first_line, "width": layout.width + 2, "blanks": separator == BLANKS}
    engine.register("given_fields", engine.native(sql("db/spark/fields", quoted=quoted, **shape).bind(**patterns)))
    form = text_form("utf-8", separator)
    marks = frozenset(MARKS.values())  # any may be there: the driver does not see the whole text
    return Cells(label, form, layout, "fields", {"separator": separator}, is_text=True, marks=marks, numbered=True)
