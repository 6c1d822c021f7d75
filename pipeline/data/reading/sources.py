"""Hands each kind of source to the library that reads it."""

import glob
import os
import re
import tarfile
import zipfile
from contextlib import ExitStack, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import duckdb

from ...core.errors import TrustrecError
from ...core.paths import user_path
from ...db.duck import DuckEngine
from .cells import Cells, as_sample, from_relation, from_rows, from_text
from .layout import MOST_LINES_ABOVE, has_named_header
from .request import Request
from .unpack import Unpacked, choose_part, unpack, unreadable

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | os.PathLike[str] | pd.DataFrame"

FRAME = "given_frame"
URL = re.compile(r"[\w+]+://")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_source(engine: DuckEngine, source: Source, request: Request, folder: Path, stack: ExitStack) -> Cells:
    if not isinstance(source, str | os.PathLike):
        return _frame(engine, source, f"The DataFrame of {request.option or request.shape.noun}", request, stack)
    name = os.fspath(source)
    if name.startswith("env:"):
        variable = name.removeprefix("env:")
        if not re.fullmatch(r"[\w.-]+", variable):
            raise TrustrecError("env: takes the name of a variable, not its value. Write it as env:SHOP_URL.")
        if not (name := os.environ.get(variable, "").strip()):
            raise TrustrecError(f"The environment variable {variable} is not set. Set it to a database URL.")
        if not URL.match(name):
            raise TrustrecError(f"{variable} holds no URL. Write it as postgresql://user:password@host/database.")
    if URL.match(name):
        from .databases import from_database

        return from_database(name, request, folder)

    if not name:  # as an unset shell variable leaves it. As a path, it would be the current folder.
        raise TrustrecError(f"The name of the file of {request.option or request.shape.noun} is empty. Give its path.")
    path = user_path(name)
    if path.is_dir() and (parts := sorted(path.glob("*.parquet"))):
        return _parquet(engine, str(path), parts, request)
    if path.is_dir() or not path.exists():
        raise _no_file(path)
    try:
        return _file(engine, path, request, folder, stack)
    except UnicodeError as error:
        if request.encoding:
            raise TrustrecError(f"{path} is not {request.encoding} text. Check --encoding, or leave it out.") from None
        raise unreadable(str(path), error) from None
    except (OSError, zipfile.BadZipFile, tarfile.TarError) as error:
        if isinstance(error, OSError) and error.errno:
            raise  # the system's, such as a full disk
        raise unreadable(str(path), error) from None


def _no_file(path: Path) -> TrustrecError:
    if path.is_dir():
        return TrustrecError(f"{path} is a folder. Name a file in it.")
    # A mistyped URL or another kind of connection string ends up here, and may hold a password.
    if re.search(r"(?is):.*@|(password|pwd)\s*=|^jdbc:", str(path)):
        return TrustrecError(
            "The source is neither a file nor a database URL. Write a URL as postgresql://user:password@host/database."
        )
    nearest = get_close_matches(path.name, [other.name for other in path.parent.glob("*")], n=1)
    hint = f"Did you mean {path.with_name(nearest[0])}?" if nearest else "Check the path."
    return TrustrecError(f"There is no file {path}. {hint}")


def _file(engine: DuckEngine, path: Path, request: Request, folder: Path, stack: ExitStack) -> Cells:
    file = unpack(path, request, folder, stack)
    if file.head.startswith(WORKBOOKS):
        return _workbook(file, request, folder)
    if file.head.startswith(b"MATLAB ") and b"MAT-file" in file.head[:32]:
        return _matlab(engine, file, request, folder, stack)
    if file.head.startswith(b"SQLite format 3\0"):
        from .databases import from_sqlite

        return from_sqlite(path if file.label == str(path) else file.save(folder / "copy"), request, folder)
    if file.part is not None:
        raise TrustrecError(f"{file.label} is a single table, with no part '{file.part}'. Leave that option out.")
    if file.head.startswith(b"PAR1\x15"):
        return _parquet(engine, file.label, [file.save(folder / "cells.parquet")], request)
    if re.match(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"|\s*<(!doctype|html|\?xml)', file.head, re.IGNORECASE):
        raise TrustrecError(f"{file.label} holds JSON, HTML or XML, not a table. Save it as CSV or Parquet.")
    return from_text(file, request, folder)


def _parquet(engine: DuckEngine, label: str, paths: list[Path], request: Request) -> Cells:
    try:
        return from_relation(engine, label, "Parquet", None, request, paths=[glob.escape(str(p)) for p in paths])
    except duckdb.InvalidInputException as error:
        raise unreadable(label, error) from None


def _frame(engine: DuckEngine, frame: "pd.DataFrame", label: str, request: Request, stack: ExitStack) -> Cells:
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise TrustrecError(f"Cannot read a {type(frame).__name__}. Pass a path, a URL or a pandas DataFrame.")
    names = None if frame.columns.equals(pd.RangeIndex(frame.shape[1])) else [str(name) for name in frame.columns]
    if names and any(frame.index.names) and not set(frame.index.names) & set(names):
        return _frame(engine, frame.reset_index(), label, request, stack)
    if frame.shape[1] == 0:
        frame = pd.DataFrame({"empty": []})
    numbered = frame.set_axis([f"c{index}" for index in range(frame.shape[1])], axis=1)
    for name, dtype in numbered.dtypes.items():
        if isinstance(dtype, pd.CategoricalDtype | pd.SparseDtype):
            numbered[name] = numbered[name].astype(object)
    numbered = numbered.infer_objects()
    # DuckDB guesses the type of an object column from a few values, and knows nothing of the rarer types.
    others = {name: "string" for name, dtype in numbered.dtypes.items() if dtype.kind not in "iufbM"}
    stack.callback(_unregister, engine)
    try:
        engine.connection.register(FRAME, numbered.astype(others))
        return from_relation(engine, label, "table", names, request)
    except (UnicodeError, duckdb.NotImplementedException, duckdb.InvalidInputException) as error:
        cause = str(error).split("\n")[0]
        raise TrustrecError(
            f"{label} cannot be read ({cause}). Keep only columns of text, numbers and times."
        ) from None


def _unregister(engine: DuckEngine) -> None:
    # After a failed query only a rollback is accepted, and that removes the frame too.
    with suppress(duckdb.Error):
        engine.connection.unregister(FRAME)


def _workbook(file: Unpacked, request: Request, folder: Path) -> Cells:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(file.stream)
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    except CalamineError as error:
        raise unreadable(file.label, error) from None
    filled = [name for name, sheet in sheets.items() if sheet.height] or list(sheets)[:1]
    tops = {name: as_sample(sheets[name].to_python(nrows=MOST_LINES_ABOVE)) for name in filled}
    fitting = [name for name in filled if has_named_header(tops[name], request)]
    name = choose_part(file.label, "sheet", sheets if file.part else fitting or filled, file.part, request)
    return from_rows(
        file.label, f"sheet {name!r}", sheets[name].to_python(skip_empty_area=False), None, request, folder
    )


def _matlab(engine: DuckEngine, file: Unpacked, request: Request, folder: Path, stack: ExitStack) -> Cells:
    import pandas as pd
    from scipy.io.matlab import MatReadError, loadmat

    if file.head.startswith(b"MATLAB 7.3"):
        raise TrustrecError(f"{file.label} is in MATLAB's HDF5 format. Save it again with the option -v7.")
    try:
        variables = loadmat(file.save(folder / "cells.mat"))
    except (MatReadError, TypeError, ValueError) as error:
        raise unreadable(file.label, error) from None
    matrices = {
        name: value
        for name, value in variables.items()
        if type(value).__name__ == "ndarray" and value.ndim == 2 and value.dtype.kind in "iuf"
    }
    name = choose_part(file.label, "dense numeric variable", matrices, file.part, request)
    return _frame(engine, pd.DataFrame(matrices[name]), file.label, request, stack)
