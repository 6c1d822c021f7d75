"""Reads a predictor's file."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from ...core import TrustrecError, unknown
from ...core.sql_files import Params, declared_params, read_sql_file
from ...evidence.formula import NETWORK_COLUMNS, RATER_COLUMNS, RATER_SETS, TARGET_COLUMNS, Formula
from .predictor import HEADER_LINE, Predictor, rendered, with_values
from .trial import CONSTANTS, try_formula

HEADER_FIELDS = ("formula", "source", "weight", "raters", "params")


def read_predictor(path: Path, params: Mapping[str, float] | None = None, *, is_own: bool = False) -> Predictor:
    """A user's own is tried out at once. Of the `params`, it takes those that its header names."""
    return _predictor(path, read_sql_file(path), tuple((params or {}).items()), is_own)


@cache
def _predictor(path: Path, text: str, given: Params, is_own: bool) -> Predictor:
    try:
        header = _header(text)
        defaults = declared_params(text, taken=[*RATER_COLUMNS, *TARGET_COLUMNS, *CONSTANTS, "weight"])
        params = tuple((name, dict(given).get(name, value)) for name, value in defaults.items())
        weight = header.get("weight") and with_values(header["weight"], params)
        raters = " ".join(header.get("raters", "all").lower().split())
        if raters not in RATER_SETS:
            raise unknown("`raters:` value", raters, RATER_SETS)
        formula = Formula(rendered(text, weight, params, 1), raters=raters)
        counting = try_formula(formula, weight) if is_own else frozenset[str]()
    except TrustrecError as error:
        raise TrustrecError(f"The predictor {path} has a mistake: {error}") from error
    return Predictor(
        path.stem,
        header.get("formula", ""),
        header.get("source", path.name),
        "always" if formula.uses & NETWORK_COLUMNS else "never",
        path=path,
        text=text,
        own_text=text if is_own else "",
        params=params,
        weight=weight,
        raters=raters,
        counting=counting,
    )


def _header(text: str) -> dict[str, str]:
    header: dict[str, str] = {}
    for word, value in HEADER_LINE.findall(text):
        name = word.lower()
        if name in header:
            raise TrustrecError(f"it has two `{name}:` lines. Keep one.")
        if name in HEADER_FIELDS:
            header[name] = value.strip()
        elif get_close_matches(name, HEADER_FIELDS, cutoff=0.8):  # any other is a remark
            raise unknown("header field", word, HEADER_FIELDS)
    return header
