"""Rewrites that keep a stage's rows spread over the partitions."""

from collections.abc import Callable, Mapping

from sqlglot import exp

from ..templates import sql
from .dialect import standalone, text_of

# The most rows of one key that stay together, on average.
SLICE_ROWS = 256


def spread(tree: exp.Expr, crowded: Mapping[str, str | None], partitions: int, keep: Callable[[str], str]) -> None:
    """Changes a translated tree. `keep` stores the rows of a query in Spark's dialect, and names them.

    `crowded` gives a table's column in which one key can have very many rows, such as a busy item's raters.
    """
    if not tree.args.get("limit"):
        tree.set("order", None)  # a table's order speeds up DuckDB, and would cost Spark a shuffle
    for join in reversed(list(tree.find_all(exp.Join, bfs=False))):  # the innermost first
        _slice(join, crowded, partitions)
    for window in list(tree.find_all(exp.Window)):
        if isinstance(window.this, exp.RowNumber) and not window.args.get("partition_by"):
            _number(window, keep)


def _number(window: exp.Window, keep: Callable[[str], str]) -> None:
    """Spark would number all the rows in one partition."""
    select = window.parent_select
    if not select or select.is_star or any(select.args.get(clause) for clause in ("joins", "where", "group")):
        return
    source = select.args["from_"].this
    rows = exp.select("*").from_(source.copy())
    rows.set("order", window.args["order"].copy())
    # Stored, since two readings of one sort may draw different bounds between its partitions.
    kept = keep(sql("db/spark/sorted", rows=standalone(rows, source)).text)
    source.replace(_subquery(sql("db/spark/numbered", sorted=kept).text, source.alias_or_name))
    window.replace(exp.column("_number"))


def _slice(join: exp.Join, crowded_keys: Mapping[str, str | None], partitions: int) -> None:
    """Splits an inner join on a crowded key alone, so that the key's pairs are made by many tasks."""
    owner = join.parent  # a SELECT or, where joins are in brackets, their first table
    assert owner
    first = owner.args["from_"].this if isinstance(owner, exp.Select) else owner
    sources = {source.alias_or_name: source for source in (first, *(other.this for other in owner.args["joins"]))}
    keys = _only_key(first, join)
    if join.side or join.kind not in ("", "INNER") or len(keys) != 2 or not keys.keys() <= sources.keys():
        return
    crowded = next((alias for alias, key in keys.items() if crowded_keys.get(sources[alias].name) == key), None)
    if crowded is None:
        return
    relation = sources[crowded].name
    column = f"_slice_of_{relation}"
    for alias, key in keys.items():
        side = sources[alias].copy()
        side.set("alias", None)
        side.set("joins", None)
        sliced = sql(
            "db/spark/sliced",
            side=text_of(side),
            key=key,
            is_crowded=alias == crowded,
            crowded=relation,
            crowded_key=keys[crowded],
            slice=column,
            size=SLICE_ROWS,
            partitions=partitions,
        )
        sources[alias].replace(_subquery(sliced.text, alias)).set("joins", sources[alias].args.get("joins"))
    if join.args.get("using"):
        join.append("using", exp.to_identifier(column))
    else:
        one, other = (exp.column(column, alias) for alias in keys)
        join.on(one.eq(other), copy=False)


def _only_key(first: exp.Expr, join: exp.Join) -> dict[str, str]:
    """Each side's column, if the join has a single equality."""
    if using := join.args.get("using"):
        sides = (first, join.this) if len(using) == 1 and join.index == 0 else ()
        return {side.alias_or_name: using[0].name for side in sides}
    on = join.args.get("on")
    conditions = on.flatten() if isinstance(on, exp.And) else [on]
    equalities = [condition for condition in conditions if isinstance(condition, exp.EQ)]
    ends = equalities[0].iter_expressions() if len(equalities) == 1 else ()
    return {end.table: end.name for end in ends if isinstance(end, exp.Column)}


def _subquery(text: str, alias: str) -> exp.Subquery:
    """Text that is already in Spark's dialect."""
    return exp.Subquery(this=exp.Var(this=text), alias=exp.TableAlias(this=exp.to_identifier(alias)))
