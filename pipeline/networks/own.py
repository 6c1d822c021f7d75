"""A user's own network: one SQL file. It is tried on a made-up graph first, and its real rows are checked too."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from threading import Timer

import duckdb

from ..core import TrustrecError, option, unknown
from ..core.settings import NetworkSettings, values
from ..core.sql_files import Params, declared_params
from ..db import DuckEngine, Query, Relation, Scope, sql
from ..db.duck import HINTS, INTEGER_TYPE, NUMBER_TYPE
from ..db.queries import as_subquery, mentions, with_limits_at_most
from .graded import GradedNetwork, rendered_rule
from .network import NetworkTables

COLUMNS = {"source": INTEGER_TYPE, "target": INTEGER_TYPE, "weight": NUMBER_TYPE, "hops": NUMBER_TYPE}
# A rule that ends takes a tiny share of these on the made-up graph.
TRIAL_SECONDS, TRIAL_MEMORY = 15, "200MB"
TRIAL_HORIZON = 4
WITHOUT_FILES: dict[str, str | bool] = {"enable_external_access": False, "temp_directory": ""}


@dataclass(frozen=True)
class OwnNetwork(GradedNetwork):
    def with_params(self, given: Mapping[str, float]) -> OwnNetwork:
        """It takes those that its header names."""
        with self._blamed():
            defaults = declared_params(self.definition, taken=["decayed"])
        params = {name: given.get(name, value) for name, value in defaults.items()}
        return replace(self, params=tuple(params.items()), is_storable=params == defaults)

    def build(self, scope: Scope, networks: NetworkTables, sources: Relation) -> None:
        with self._blamed():
            super().build(scope, networks, sources)

    def inline(self, scope: Scope, networks: NetworkTables) -> NetworkTables:
        with self._blamed():
            return super().inline(scope, networks)

    def _pairs(self, networks: NetworkTables, users: Relation, sources: Relation) -> Query:
        limit = {"horizon": networks.settings.horizon, "horizon_option": option("horizon")}
        pairs = super()._pairs(networks, users, sources)
        return sql("networks/own/checked", pairs=pairs, users=users, sources=sources, **limit)

    def _rule(self, settings: NetworkSettings) -> Query:
        return _tried(self.definition, settings, self.params)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except duckdb.OutOfMemoryException as error:
            raise TrustrecError(
                f"The network {self.file} ran out of memory. Have it start from `sources` and keep one row per pair "
                f"at each hop, or give a larger {option('memory')}."
            ) from error
        except (TrustrecError, duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError) as error:
            raise TrustrecError(f"The network {self.file} has a mistake: {_cause(error)}") from error


@cache
def _tried(text: str, settings: NetworkSettings, params: Params) -> Query:
    """The database is empty, so a rule that read more than it is given, such as hidden edges, would fail here."""
    connection = duckdb.connect(config={"threads": 1, "memory_limit": TRIAL_MEMORY, **WITHOUT_FILES})
    timer = Timer(TRIAL_SECONDS, connection.interrupt)
    with closing(DuckEngine(connection)) as engine:
        timer.start()
        try:
            _try(engine, _select(engine, text, replace(settings, horizon=min(settings.horizon, TRIAL_HORIZON)), params))
            return _select(engine, text, settings, params)
        except (duckdb.InterruptException, duckdb.OutOfMemoryException) as error:
            raise TrustrecError(
                "it does not end on a made-up graph of seven users. Edges form cycles, so stop its recursion, "
                "as with `where hops < {{ horizon }}`."
            ) from error
        except duckdb.PermissionException as error:
            raise TrustrecError("it reads a file. It can read only edges, sources and users.") from error
        finally:
            timer.cancel()


def _select(engine: DuckEngine, text: str, settings: NetworkSettings, params: Params) -> Query:
    try:
        rule = rendered_rule(text, settings, params)
    except Exception as error:  # a template can raise whatever Python can
        line = f"line {error.lineno}: " if hasattr(error, "lineno") else ""
        known = ", ".join([*values(settings), *dict(params), "decayed"])
        raise TrustrecError(f"{line}in a Jinja tag, {str(error).rstrip('.')}. A tag may use {known}.") from error
    for hint in rule.hints - HINTS.keys():
        raise unknown("hint", str(hint), HINTS)
    return replace(as_subquery(Scope(engine), rule), hints=rule.hints)


def _try(engine: DuckEngine, rule: Query) -> None:
    def users(*keys: int) -> Query:
        return sql("networks/own/made_up_users", keys=list(keys))

    def rows(sources: Query) -> list[tuple[object, ...]]:
        pairs = sql("networks/graded/applied", rule=rule, edges=edges, users=users(*everybody), sources=sources)
        _check_columns(engine, pairs)
        return engine.table(sql("networks/own/rounded", pairs=pairs, sources=sources)).rows

    # A LIMIT on a whole batch shows only if the made-up graph can reach it.
    rule = replace(rule, text=with_limits_at_most(rule.text, 9))
    edges, everybody = sql("networks/own/made_up_edges"), range(1, 8)
    # User 2 is alone in having no edge of full weight, which shows a scaling by the batch's largest.
    if rows(users(*everybody)) != rows(users(1)) + rows(users(2)) + rows(users(3, 4, 5, 6, 7)):
        raise TrustrecError(
            "a source's rows change with the other sources in its batch, or by chance. Group, rank, limit and scale "
            "for each source apart, break ties by id, and use no random()."
        )


def _check_columns(engine: DuckEngine, pairs: Query) -> None:
    types = {name.lower(): kind for name, kind, *_ in engine.execute(pairs, "describe ").fetchall()}
    if types.keys() != COLUMNS.keys():
        raise TrustrecError(f"it gives the columns {', '.join(types)}. Give exactly {', '.join(COLUMNS)}.")
    for name, allowed in COLUMNS.items():
        if not re.fullmatch(allowed, types[name]):
            wanted = "a user's key, as in the edges" if allowed == INTEGER_TYPE else "a number"
            raise TrustrecError(f"its {name} is a {types[name]}, and must be {wanted}.")
    if types["weight"] not in ("DOUBLE", "FLOAT") and mentions(pairs.text, "recursive"):
        raise TrustrecError(
            f"its weight is a {types['weight']}. A recursion rounds every row to the types of its first SELECT, "
            "so write 1::double there, not 1 or 1.0."
        )


def _cause(error: Exception) -> str:
    message = str(error).removeprefix("Invalid Input Error: ")
    if table := re.search(r"Table with name (\S+) does not exist", message):
        return f"it reads {table[1]}. It can read only edges, sources and users."
    # Only a syntax error is placed in the file's own text. The others count the lines of the query around it.
    return message if isinstance(error, duckdb.ParserException) else " ".join(message.partition("\n\n")[0].split())
