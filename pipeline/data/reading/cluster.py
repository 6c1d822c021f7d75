"""Presents text and Parquet files to Spark as cells. Only their first rows come to the driver."""

import os
import re
from contextlib import closing
from dataclasses import replace
from pathlib import PurePosixPath
from typing import cast
from urllib.parse import unquote

from pyspark.sql import DataFrame
from pyspark.sql.functions import monotonically_increasing_id

from ...core import Source, TrustrecError, option
from ...db import Relation, Scope, rows_of, sql
from ...db.duck import not_on_spark
from ...db.spark.engine import SparkEngine
from ...db.spark.warehouse import hadoop_path, literal
from .cells import SAMPLE_ROWS, Cells, as_rows
from .header import BLANKS
from .request import Request
from .sources import JSON, LAKES, lake_error
from .text import from_lines

OTHER_FORMATS = {".zip", ".tar", ".tgz", ".xz", ".xlsx", ".xls", ".xlsb", ".ods", ".mat", ".json", ".sqlite", ".db"}
DATABASE = re.compile(r"env:|(postgres|mysql|mariadb|sqlite|mssql|oracle|duckdb)[\w+]*://")
QUOTED = r' *"((?:[^"]++|"")*+)" *'


def open_on_cluster(scope: Scope, source: Source, request: Request) -> Cells:
    engine = cast(SparkEngine, scope.engine)
    if not isinstance(source, str | os.PathLike):
        raise not_on_spark("Loading a DataFrame")
    if DATABASE.match(path := os.fspath(source)):
        raise not_on_spark("Loading from a database")
    for ending in OTHER_FORMATS.intersection(PurePosixPath(path.lower()).suffixes[-2:]):
        raise not_on_spark(f"Loading a {ending} file")
    if request.part is not None:
        raise not_on_spark(request.own("from"))
    if request.encoding is not None and request.encoding.lower() not in ("utf-8", "utf8"):
        raise not_on_spark(option("encoding", request.encoding))

    files, full = hadoop_path(engine.session, path)
    if not files.exists(full):
        raise TrustrecError(f"There is no file {full.toString()}. Check the path.")
    above = full if files.getFileStatus(full).isDirectory() else None
    while above is not None:
        for sign, kind in LAKES.items():
            if files.globStatus(hadoop_path(engine.session, f"{literal(above.toString()).rstrip('/')}/{sign}")[1]):
                raise lake_error(path, kind)
        above = above.getParent()
    pattern = literal(full.toString())
    lines = engine.session.read.option("recursiveFileLookup", True).text(pattern)
    if not (first := min(lines.inputFiles(), default=None)):
        raise TrustrecError(f"{path} holds no {request.shape.noun}. Spark skips names that start with _ or a dot.")
    files, first_file = hadoop_path(engine.session, unquote(first))
    with closing(files.open(first_file)) as stream:
        if bytes(stream.readNBytes(5)) != b"PAR1\x15":
            return _from_lines(scope, engine, path, lines, request)
    engine.session.conf.set("spark.sql.sources.partitionColumnTypeInference.enabled", "false")  # 007 stays 007
    is_partitioned = "=" in unquote(first).rpartition(f"/{full.getName()}/")[2].rpartition("/")[0]
    reader = engine.session.read.options(mergeSchema=True, recursiveFileLookup=not is_partitioned)
    rows = reader.parquet(pattern)
    types = [kind.upper() for _, kind in rows.dtypes]
    relation = sql("data/reading/cells", rows=_numbered(scope, engine, rows), types=types, numbered=True)
    return Cells(path, "Parquet", rows.columns, as_rows(_top(engine, relation, len(types))), relation, numbered=True)


def _numbered(scope: Scope, engine: SparkEngine, rows: DataFrame) -> str:
    """The rows as c0, c1, ..., with their `line` in the order of the files."""
    cells = rows.toDF(*(f"c{index}" for index in range(len(rows.columns))))
    origin = ("_metadata.file_path", "_metadata.file_block_start", monotonically_increasing_id().alias("place"))
    engine.register(files := scope.reserve("files"), cells.select("*", *origin))
    return scope.table("data/reading/lines", files=files, width=len(rows.columns))


def _top(engine: SparkEngine, rows: Relation, width: int) -> list[tuple[str, ...]]:
    return engine.table(sql("data/reading/first_lines", rows=rows, width=width, most=SAMPLE_ROWS)).rows


def _from_lines(scope: Scope, engine: SparkEngine, label: str, text: DataFrame, request: Request) -> Cells:
    lines = _numbered(scope, engine, text)
    top = [line for (line,) in _top(engine, lines, 1)]
    if any("\0" in line for line in top):
        raise TrustrecError(f"{label} is not a table that Spark reads. Save it as Parquet, or as CSV in UTF-8.")
    if re.match(f"{JSON}|%%MatrixMarket", "\n".join(top)):
        raise not_on_spark("Loading JSON or Matrix Market")
    cells = from_lines(label, "utf-8", top, request)
    separator, quoted = cells.separator, cells.quoted
    end = r"[ \t]+" if separator == BLANKS else re.escape(separator)
    in_quotes = QUOTED.replace("((", "(?:(").rstrip(" *" if separator == BLANKS else "") + "|" if quoted else ""
    patterns = {"separator": separator, "field": f"(?s)({in_quotes}.*?){end}", "quoted": f"^{QUOTED}$"}
    faults = engine.native(sql("db/spark/unreadable_lines", lines=lines, quoted=quoted).bind(**patterns)).collect()[0]
    if faults.not_unicode:
        raise TrustrecError(f"{label}, line {faults.not_unicode}: the text is not UTF-8. Save the file as UTF-8.")
    if faults.open_quote:
        raise TrustrecError(
            f"{label}, line {faults.open_quote}: a quoted field does not end with its quote on this line, and Spark "
            "reads one row from each. Close the quote, or save the table as Parquet."
        )
    split = sql("db/spark/fields", lines=lines, sample=cells, quoted=quoted, blanks=separator == BLANKS)
    engine.register(fields := scope.reserve("fields"), engine.native(split.bind(**patterns)))
    return replace(cells, relation=rows_of(fields), quoted=False, numbered=True)
