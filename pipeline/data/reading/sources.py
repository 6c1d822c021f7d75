"""Hands each kind of source to the library that reads it."""

import glob
import io
import os
import re
import tarfile
import zipfile
from codecs import BOM_UTF8
from contextlib import ExitStack, suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import duckdb
lazy import numpy as np
lazy import pandas as pd
lazy from python_calamine import CalamineError, CalamineWorkbook
lazy from scipy.io import mminfo, mmread
lazy from scipy.io.matlab import MatReadError, loadmat

from ...core import Source, TrustrecError, first_line, option, user_path
from ...db import Scope, duckdb_only, rows_of, sql
from ..urls import may_hold_password, url_in
from .cells import Cells, as_rows, as_text, from_relation
from .header import MOST_LINES_ABOVE, named_header
from .request import Request
from .text import from_rows, from_text
from .unpack import Unpacked, choose_part, unpack, unreadable
lazy from .databases import from_database

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
JSON = r'\ufeff?\s*(\[\s*)?\{\s*"'
# What gives away a folder whose Parquet files still hold the rows that were deleted or changed.
LAKES = {"_delta_log": "a Delta Lake", "metadata/*.metadata.json": "an Iceberg", ".hoodie": "a Hudi"}


def open_source(scope: Scope, source: Source, request: Request, folder: Path, stack: ExitStack) -> Cells:
    noun = request.option or request.shape.noun
    if not isinstance(source, str | os.PathLike):
        return _frame(scope, source, f"The DataFrame of {noun}", "table", stack)
    name = os.fspath(source)
    if url := url_in(name):
        return from_database(url, request, folder)
    if not name:  # as an unset shell variable leaves it. As a path, it would be the current folder.
        raise TrustrecError(f"The name of the file of {noun} is empty. Give its path.")
    if not (path := user_path(name)).exists():
        raise _no_file(path)
    try:
        if path.is_dir():
            return _parquet_folder(scope, path)
        return replace(_file(scope, path, request, folder, stack), paths=(path,) if path.is_file() else ())
    except (UnicodeError, OSError, zipfile.BadZipFile, tarfile.TarError, duckdb.InvalidInputException) as error:
        if isinstance(error, OSError) and error.errno:
            raise  # the system's, such as a full disk
        if isinstance(error, UnicodeError) and request.encoding:
            raise TrustrecError(f"{path} is not {request.encoding} text. Check {option('encoding')}.") from None
        raise unreadable(str(path), error) from None


def lake_error(label: object, kind: str) -> TrustrecError:
    return TrustrecError(
        f"{label} belongs to {kind} table, whose files also hold rows that were deleted. "
        "Export its current rows as Parquet or CSV, and load those."
    )


def _no_file(path: Path) -> TrustrecError:
    if may_hold_password(path):
        return TrustrecError(
            "The source is neither a file nor a database URL. Write a URL as postgresql://user:password@host/database."
        )
    nearest = get_close_matches(path.name, [other.name for other in path.parent.glob("*")], n=1)
    hint = f"Did you mean {path.with_name(nearest[0])}?" if nearest else "Check the path."
    return TrustrecError(f"There is no file {path}. {hint}")


def _file(scope: Scope, path: Path, request: Request, folder: Path, stack: ExitStack) -> Cells:
    file = unpack(path, request, folder)
    if file.head.startswith(WORKBOOKS):
        return _workbook(file, request, folder)
    if file.head.startswith(b"MATLAB ") and b"MAT-file" in file.head[:32]:
        return _frame(scope, _matlab(file, request), file.label, "table", stack)
    if file.head.startswith(b"SQLite format 3\0"):
        return from_database(file.path, request, folder)
    if file.part is not None:
        raise TrustrecError(
            f"{file.label} is a single table, with no part '{file.part}'. Leave {request.own('from')} out, "
            "or give it a query that reads from `file`."
        )
    if file.head.startswith(b"PAR1\x15"):
        return _parquet(scope, file.label, [file.copy(folder / "cells.parquet")], folder)
    if file.head.startswith(b"%%MatrixMarket"):
        return _matrix_market(scope, file, request, folder, stack)
    if re.match(JSON, file.head[:1000].decode(errors="replace")):
        copy = file.copy(folder / "cells.json", without=BOM_UTF8)
        rows = scope.table(sql("data/reading/json").bind(path=glob.escape(str(copy))))
        return replace(from_relation(scope, file.label, "JSON", rows_of(rows)), typed=None)
    return from_text(file, request, folder)


def _parquet_folder(scope: Scope, folder: Path) -> Cells:
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not any(part.startswith((".", "_")) and "=" not in part for part in file.relative_to(folder).parts)
        if file.suffix in (".parquet", ".parq", ".pq") or (not file.suffix and "=" in file.parent.name)
    ]
    for above in {above for file in files for above in file.resolve().parents}:
        for kind in (kind for sign, kind in LAKES.items() if any(above.glob(sign))):
            raise lake_error(folder, kind)
    if not files:
        raise TrustrecError(f"{folder} is a folder, with no Parquet files in it. Name a file.")
    return replace(_parquet(scope, str(folder), files, folder), paths=(folder, *files))


def _parquet(scope: Scope, label: str, files: list[Path], folder: Path) -> Cells:
    """DuckDB's own partitioning would also take columns from the folders above this one."""
    paths = [glob.escape(str(file)) for file in files]
    stored = scope.engine.columns(sql("data/reading/parquet", keys=[]).bind(paths=paths))
    parts = (part for file in files for part in file.parent.relative_to(folder).parts if "=" in part)
    keys = [key for key in dict.fromkeys(part.split("=")[0] for part in parts) if key not in stored]
    patterns = {f"key{place}": f".*/{re.escape(key)}=([^/]*)/" for place, key in enumerate(keys)}
    rows = sql("data/reading/parquet", keys=keys).bind(paths=paths, **patterns)
    return from_relation(scope, label, "Parquet", rows, [*stored, *keys])


def _frame(scope: Scope, frame: pd.DataFrame, label: str, form: str, stack: ExitStack) -> Cells:
    if not isinstance(frame, pd.DataFrame):
        raise TrustrecError(f"Cannot read a {type(frame).__name__}. Pass a path, a URL or a pandas DataFrame.")
    if any(frame.index.names) and not set(frame.index.names) & set(frame.columns):
        frame = frame if isinstance(frame.columns, pd.RangeIndex) else frame.reset_index()
    frame = frame if frame.shape[1] else pd.DataFrame({"empty": []})
    plain = frame.set_axis([f"c{index}" for index in range(frame.shape[1])], axis=1)
    for name, dtype in plain.dtypes.items():
        if isinstance(dtype, pd.CategoricalDtype | pd.SparseDtype):
            plain[name] = plain[name].astype(object)
        if pd.api.types.infer_dtype(plain[name]) in ("bytes", "mixed"):
            plain[name] = plain[name].map(as_text, na_action="ignore")
    plain = plain.infer_objects()
    # DuckDB guesses the type of an object column from a few values, and knows nothing of the rarer types.
    others = {name: "string" for name, dtype in plain.dtypes.items() if dtype.kind not in "iufbM"}
    connection, view = duckdb_only(scope.engine, "Loading a DataFrame").connection, scope.reserve("frame")

    @stack.callback
    def unregister() -> None:
        with suppress(duckdb.Error):  # after a failed query only a rollback is accepted, which removes the frame too
            connection.unregister(view)

    try:
        connection.register(view, plain.astype(others))
        return from_relation(scope, label, form, rows_of(view), [str(name) for name in frame.columns])
    except (UnicodeError, duckdb.NotImplementedException, duckdb.InvalidInputException) as error:
        cause = first_line(error)
        raise TrustrecError(f"{label} cannot be read ({cause}). Keep only text, numbers and times in it.") from None


def _workbook(file: Unpacked, request: Request, folder: Path) -> Cells:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.path.read_bytes()))
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    except CalamineError as error:
        raise unreadable(file.label, error) from None
    filled = [name for name, sheet in sheets.items() if sheet.height] or list(sheets)[:1]
    fits = [name for name in filled if named_header(as_rows(sheets[name].to_python(nrows=MOST_LINES_ABOVE)), request)]
    name = choose_part(file.label, "sheet", sheets if file.part else fits or filled, file.part, request)
    rows = sheets[name].to_python(skip_empty_area=False)
    return from_rows(file.label, f"sheet {name!r}", rows, None, request, folder)


def _matlab(file: Unpacked, request: Request) -> pd.DataFrame:
    if file.head.startswith(b"MATLAB 7.3"):
        raise TrustrecError(f"{file.label} is in MATLAB's HDF5 format. Save it again with the option -v7.")
    try:
        variables = loadmat(file.path, appendmat=False)
    except (MatReadError, TypeError, ValueError) as error:
        raise unreadable(file.label, error) from None
    dense = [name for name, v in variables.items() if type(v) is np.ndarray and v.ndim == 2 and v.dtype.kind in "iuf"]
    return pd.DataFrame(variables[choose_part(file.label, "dense numeric variable", dense, file.part, request)])


def _matrix_market(scope: Scope, file: Unpacked, request: Request, folder: Path, stack: ExitStack) -> Cells:
    try:
        *_, storage, kind, symmetry = mminfo(path := file.copy(folder / "cells.mtx"))
        matrix: Any = mmread(path, spmatrix=False)
    except (ValueError, OverflowError) as error:
        raise unreadable(file.label, error) from None
    if storage != "coordinate":
        raise TrustrecError(f"{file.label} is a dense matrix, where 0 may or may not be a value. Save it as sparse.")
    columns = (matrix.row + 1, matrix.col + 1, *([] if kind == "pattern" else [matrix.data]))
    frame = pd.DataFrame(dict(zip((role.word for role in request.shape.roles), columns, strict=False)))
    # SciPy adds the other half of a symmetric matrix. For edges, that is the loader's job.
    symmetric = symmetry == "symmetric" and request.shape.sign != 0
    frame = frame[matrix.row >= matrix.col] if symmetric else frame
    return replace(_frame(scope, frame, file.label, "Matrix Market", stack), symmetric=symmetric)
