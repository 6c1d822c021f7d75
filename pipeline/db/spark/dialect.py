"""From DuckDB's dialect to Spark's: sqlglot, and rewrites where it leaves a difference."""

import logging
from collections.abc import Callable
from functools import cache
from typing import ClassVar

import sqlglot
from sqlglot import exp
from sqlglot.generators.spark import SparkGenerator

from ...core import TrustrecError, first_line
from ..templates import sql

Type = exp.DataType.Type
BITWISE = (exp.BitwiseAnd, exp.BitwiseOr)
# sqlglot warns of statements that are then refused.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


class _Writer(SparkGenerator):
    """Leaves each CTE where it stands. sqlglot would lift them all to the top, where two steps' names can clash."""

    EXPRESSIONS_WITHOUT_NESTED_CTES: ClassVar[set[type[exp.Expr]]] = set()


def parse(text: str) -> exp.Expr:
    """The one query in the text."""
    try:
        statements = [tree for tree in sqlglot.parse(text, "duckdb") if tree and not isinstance(tree, exp.Semicolon)]
    except sqlglot.errors.SqlglotError as error:
        raise TrustrecError(f"Cannot read the query: {first_line(error)}") from None
    if not statements:
        raise TrustrecError("The query is empty.")
    tree, *others = statements
    if others or not isinstance(tree, exp.Query | exp.Describe) or tree.find(exp.Into, exp.DML, exp.DDL):
        raise TrustrecError("On Spark, queries are read-only: give one SELECT or DESCRIBE.")
    return tree


def relations(tree: exp.Expr) -> dict[str, list[exp.Table]]:
    """The tables and views that a query reads, each with its mentions."""
    found: dict[str, list[exp.Table]] = {}
    for table in tree.find_all(exp.Table):
        name = ".".join(part.name for part in table.parts).lower()
        if name not in (cte.alias.lower() for cte in _visible_ctes(table)):
            found.setdefault(name, []).append(table)
    return found


def view_name(relation: str) -> str:
    """Spark's temporary views have no schema."""
    return relation.replace(".", "_")


def rename(table: exp.Table, relation: str) -> None:
    if table.db:
        if not table.alias and not isinstance(table.parent, exp.Describe):
            table.set("alias", exp.TableAlias(this=table.this))
        table.set("this", exp.to_identifier(view_name(relation)))
        table.set("db", None)


def translated(tree: exp.Expr, columns: Callable[[str], list[str]]) -> exp.Expr:
    """Changes the tree. `columns` names the columns of a query in Spark's dialect."""
    holder = exp.Paren(this=tree)
    for projection in tree.selects if isinstance(tree, exp.Query) else []:
        if not isinstance(projection, exp.Alias | exp.Column | exp.Star):
            projection.replace(exp.alias_(projection, projection.sql("duckdb", comments=False), quoted=True))
    for node in reversed(list(tree.dfs())):  # the innermost first
        parent, key, index = node.parent, node.arg_key, node.index
        if (rewritten := _rewritten(node)) is not node and parent and key:
            parent.set(key, rewritten, index)
    for union in reversed(list(holder.find_all(exp.Union, bfs=False))):
        if union.args.get("by_name"):
            _by_position(union, columns)
    result: exp.Expr = holder.this.pop()
    return result


def text_of(tree: exp.Expr) -> str:
    try:
        return _Writer(dialect="spark", comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE).generate(tree)
    except sqlglot.errors.UnsupportedError as error:
        raise TrustrecError(f"Spark cannot run this query: {first_line(error)}.") from None


def standalone(query: exp.Expr, place: exp.Expr) -> str:
    """The text of a query, with the CTEs that can be seen from a place in a larger one."""
    whole = exp.select("*").from_(exp.Subquery(this=query.copy()))
    for cte in reversed(_visible_ctes(place)):  # each on a level of its own, since an inner one may hide an outer
        whole = exp.select("*").from_(exp.Subquery(this=whole), copy=False)
        whole.set("with_", exp.With(expressions=[cte.copy()]))
    return text_of(whole)


def spark_type(duckdb_type: str) -> str:
    return exp.DataType.build(duckdb_type, dialect="duckdb").sql("spark")


def _visible_ctes(node: exp.Expr) -> list[exp.CTE]:
    ctes: list[exp.CTE] = []
    while parent := node.parent:
        if isinstance(parent, exp.With):
            ctes[:0] = parent.expressions[: node.index]
        elif isinstance(parent, exp.Query) and not isinstance(node, exp.With):
            ctes[:0] = parent.ctes
        node = parent
    return ctes


def _by_position(union: exp.Union, columns: Callable[[str], list[str]]) -> None:
    sides = {side: columns(standalone(union.args[side], union.args[side])) for side in ("this", "expression")}
    names = list(dict.fromkeys(name for own in sides.values() for name in own))
    for side, own in sides.items():
        aligned = [exp.alias_(exp.column(n, quoted=True) if n in own else exp.null(), n, quoted=True) for n in names]
        union.set(side, exp.select(*aligned).from_(exp.Subquery(this=union.args[side]), copy=False))
    union.set("by_name", None)


def _rewritten(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.Div():  # by zero, it is an error in Spark
            return _call("try_divide", node.this, node.expression)
        case exp.BitwiseAnd() | exp.BitwiseOr() if isinstance(node.this, BITWISE) and type(node.this) is not type(node):
            node.set("this", exp.Paren(this=node.this))  # in Spark, & binds tighter than |
        case exp.Cast():
            return _cast(node)
        case exp.Try() if node.this.meta.get("macro") == "unix_to_time":
            for cast in list(node.find_all(exp.Cast)):
                cast.replace(exp.TryCast(this=cast.this, to=cast.to, safe=True))
            inner: exp.Expr = node.this
            return inner
        case exp.Concat():  # it skips NULL, and takes any type
            separator = [] if isinstance(node, exp.ConcatWs) else [exp.Literal.string("")]
            return _call("concat_ws", *separator, *(exp.cast(part, "text") for part in node.expressions))
        case exp.Bracket() if not node.expressions[0].is_string and not node.find(exp.Slice):  # counted from 1
            return _call("try_element_at", node.this, node.expressions[0])
        case exp.Log() if not node.expression:
            return _call("log10", node.this)
        case exp.ArgMin() | exp.ArgMax():  # they skip rows whose value is NULL
            node.set("expression", _call("if", node.this.is_(exp.null()), exp.null(), node.expression))
        case exp.Anonymous() if node.name.lower() == "count_star":  # as DuckDB's catalogue spells it
            return exp.Count(this=exp.Star())
        case exp.Anonymous() if node.name.lower() == "hash":
            return _call("xxhash64", *node.expressions)
        case exp.Anonymous() if node.name.lower() in _macros():
            return _macro(node.name.lower(), *node.expressions)
        case exp.RegexpReplace() if node.args["replacement"].is_string:  # it replaces all, and spells \1 as $1
            replacement = exp.Literal.string(node.args["replacement"].name.replace("\\", "$"))
            return _call("regexp_replace", node.this, node.expression, replacement)
        case exp.RegexpFullMatch():
            return _macro("regexp_full_match", node.this, node.expression)
        case exp.Trim() if not node.expression and not node.args.get("position"):
            return _macro("trim", node.this)
        case exp.UnixToTime() if node.args.get("scale") == exp.UnixToTime.MICROS:
            return _macro("unix_to_time", node.this)
    return node


def _cast(node: exp.Cast) -> exp.Expr:
    value, tries = node.this.unnest(), isinstance(node, exp.TryCast)
    if node.to.is_type(Type.ENUM):
        return exp.cast(node.this, "text")
    if node.to.is_type(*exp.DataType.SIGNED_INTEGER_TYPES) and not tries and not value.is_int:
        hexadecimal = isinstance(value, exp.DPipe) and value.this == exp.Literal.string("0x")
        node.set("this", _macro("from_hexadecimal" if hexadecimal else "to_integer", node.this))
    elif tries and node.to.is_type(Type.DOUBLE):
        node.set("this", _macro("try_to_double", node.this))
    elif tries and node.to.is_type(*exp.DataType.TEMPORAL_TYPES):
        node.set("this", _macro("try_to_time", node.this))
    return node


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=name, expressions=list(arguments))


def _macro(name: str, *arguments: exp.Expr) -> exp.Expr:
    body = exp.Paren(this=_macros()[name].copy())
    for placeholder in list(body.find_all(exp.Placeholder)):
        argument = arguments["ab".index(placeholder.name)].copy()
        placeholder.replace(argument if isinstance(argument, exp.Lambda) else exp.Paren(this=argument))
    body.meta["macro"] = name
    return body


@cache
def _macros() -> dict[str, exp.Expr]:
    return {macro.alias: macro.this for macro in sqlglot.parse_one(sql("db/spark/functions").text, "spark").expressions}
