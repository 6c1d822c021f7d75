"""The SQL files that users write: predictors, segments and filters."""

import re
from pathlib import Path

from .errors import TrustrecError

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def read_sql_file(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise TrustrecError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def sql_file_name(path: Path) -> str:
    """A predictor or a segment is named after its file."""
    if not NAME.fullmatch(path.stem):
        raise TrustrecError(f"Rename {path}: a name starts with a letter and has only letters, digits and _.")
    return path.stem
