"""Tries a user's formula on made-up raters, so that a mistake shows before any real work."""

import math
import re
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from functools import cache

import duckdb
import sqlglot
from sqlglot import TokenType
from sqlglot.errors import SqlglotError

from ...core import TrustrecError, unknown
from ...core.settings import EvidenceSettings
from ...db import DuckEngine, sql
from ...db.duck import NUMBER_TYPE
from ...evidence.formula import NETWORK_COLUMNS, RATER_COLUMNS, TARGET_COLUMNS, Formula

CONSTANTS = {"scale_min": 1, "scale_max": 5, **EvidenceSettings().in_formulas}


def try_formula(formula: Formula, weight: str | None) -> frozenset[str]:
    """Raises the cause of a mistake. Returns the aggregates to pass to `Formula.skipping_empty_row`."""
    with _empty_database() as engine:
        as_written = _scores(engine, formula)
        exact = formula.skipping_empty_row(_aggregates())
        scores = _scores(engine, exact)
        if formula.raters != "all":
            _check_raters(engine, exact, scores)
        if weight is not None:
            _check_weight(engine, formula, weight)
    return frozenset() if _same(as_written, scores) else _aggregates()


def _empty_database() -> AbstractContextManager[DuckEngine]:
    return closing(DuckEngine(duckdb.connect(config={"enable_external_access": False, "threads": 1})))


@cache
def _aggregates() -> frozenset[str]:
    with _empty_database() as engine:
        return frozenset(name for (name,) in engine.table(sql("methods/trial/aggregates")).rows)


def _check_raters(engine: DuckEngine, formula: Formula, scores: list[float | None]) -> None:
    """A false promise would make the result depend on the methods that run beside it."""
    header = f"`raters: {formula.raters}`"
    if "linked" in formula.raters and not formula.uses & NETWORK_COLUMNS:
        raise TrustrecError(f"it says {header}, but uses no trust, distrust or hops. Remove that line.")
    if "similar" in formula.raters and "similarity" not in formula.uses:
        raise TrustrecError(f"it says {header}, but does not use similarity. Remove that line.")
    if not _same(scores, _scores(engine, formula, formula.raters)):
        raise TrustrecError(f"it says {header}, but other raters change its value too. Remove that line.")


def _check_weight(engine: DuckEngine, formula: Formula, weight: str) -> None:
    of_weight = replace(formula, text=weight).of_one_rater()
    try:
        _scores(engine, of_weight)
    except TrustrecError as error:
        raise TrustrecError(f"`weight:` must be a number for one rater: {error}") from error
    if of_weight.uses & NETWORK_COLUMNS and not formula.uses & NETWORK_COLUMNS:
        raise TrustrecError("`weight:` uses the network, and the expression does not.")


def _scores(engine: DuckEngine, formula: Formula, raters: str = "all") -> list[float | None]:
    check_syntax(formula)
    facts = ", ".join([*sorted(TARGET_COLUMNS), *CONSTANTS])
    query = sql(
        "methods/trial/scores",
        pairs=sql("methods/trial/pairs"),
        constants=CONSTANTS,
        expression=formula.expression({}),
        raters=raters if formula.over_raters else "none",
        grouping=f'group by "trial target", {facts}' if formula.over_raters else "",
    )
    try:
        result = engine.execute(query)
        kind, rows = str((result.description or [])[1][1]), result.fetchall()
    except duckdb.Error as error:
        raise TrustrecError(_cause(str(error))) from error
    if not re.fullmatch(NUMBER_TYPE, kind):
        raise TrustrecError(f"it gives a {kind}, not a number.")
    if len(rows) != len(dict(rows)):
        raise TrustrecError("it gives several values for one target.")
    return [None if score is None or not math.isfinite(score) else float(score) for _, score in rows]


def check_syntax(formula: Formula) -> None:
    try:
        tokens = [
            token for token in sqlglot.tokenize(formula.text, "duckdb") if token.token_type != TokenType.SEMICOLON
        ]
        if not tokens:
            raise TrustrecError("it holds no expression. Write one, such as avg(rating).")
        if any(token.token_type in (TokenType.SELECT, TokenType.OVER) for token in tokens):
            raise TrustrecError("write one expression, such as avg(rating), with no SELECT or OVER in it.")
        duckdb.SQLExpression(formula.text[: tokens[-1].end + 1])  # DuckDB words a mistake best
        formula.expression({})
    except (duckdb.Error, SqlglotError) as error:
        raise TrustrecError(_cause(str(error))) from error


def _cause(message: str) -> str:
    if column := re.search(r'Referenced column "(.*?)"', message):
        return str(unknown("column", column[1], sorted(RATER_COLUMNS | TARGET_COLUMNS | set(CONSTANTS))))
    if column := re.search(r'column "?(.*?)"? must appear in the GROUP BY', message):
        if column[1] == "trial target":
            return "an aggregate runs over the raters, so it needs one of their columns, as in count(rating)."
        return f"{column[1]} differs from rater to rater. Put it inside an aggregate, such as avg({column[1]})."
    return " ".join(message.partition("\n\n")[0].splitlines()[:2]).strip()


def _same(these: list[float | None], those: list[float | None]) -> bool:
    return all(
        a is b if a is None or b is None else math.isclose(a, b, abs_tol=1e-9)
        for a, b in zip(these, those, strict=True)
    )
