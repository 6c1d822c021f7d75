"""The SQL files that users write: predictors, segments and filters."""

import math
import re
from collections.abc import Iterable
from pathlib import Path

from .errors import TrustrecError
from .sweeps import SWEEPABLE

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
PARAMS_LINE = re.compile(r"(?im)^[ \t]*--[ \t]*params[ \t]*:(.*)")
type Params = tuple[tuple[str, float], ...]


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


def declared_params(text: str, taken: Iterable[str] = ()) -> dict[str, float]:
    """The parameters in the header of a predictor or a network, with their defaults."""
    defaults: dict[str, float] = {}
    for entry in filter(str.strip, ",".join(PARAMS_LINE.findall(text)).split(",")):
        name, _, value = (part.strip() for part in entry.partition("="))
        if not (NAME.fullmatch(name) and name.islower() and NUMBER.fullmatch(value) and math.isfinite(float(value))):
            raise TrustrecError("give each parameter a lower-case name and a default: `-- params: shrink=1, power=2`.")
        if name in {*defaults, *taken, *SWEEPABLE}:
            raise TrustrecError(f"the name of the parameter {name} is taken. Choose another.")
        defaults[name] = float(value)
    return defaults


def parameter_names(path: Path) -> list[str]:
    """A broken file has none. Its mistake shows when it is used."""
    try:
        return list(declared_params(read_sql_file(path)))
    except TrustrecError, OSError:
        return []
