"""Words a doubt as an error, with a query that the user can pass to say what is meant. None of these is run here."""

from ...core import TrustrecError
from .cells import Cells, Column
from .columns import Layout
from .queries import column_names
from .request import Request


def ask(layout: Layout, cause: str, ways: dict[str, str], or_else: str = "") -> TrustrecError:
    cells, request = layout.cells, layout.request
    last_way = request.if_load(f" {or_else}, name the columns with {request.own('columns')}.") if or_else else ""
    return TrustrecError(f"{cells.label}: {cause}. {ways_forward(cells, request, ways)}{last_way}")


def ways_forward(cells: Cells, request: Request, ways: dict[str, str]) -> str:
    """Each way is a purpose, and the query for it."""
    if cells.form == "database":
        return f"{next(iter(ways))}, say so in a query, as {request.own('from')}."
    if request.option and not cells.numbered:
        first = "save it as its own file and " if request.part else ""
        return " ".join(f"{purpose}, {first}pass {request.own('from', query)}." for purpose, query in ways.items())
    return f"Save only the rows that count, under a header such as {','.join(r.word for r in request.shape.roles[:3])}."


def select_roles(layout: Layout, instead: dict[int, str], weight: str = "") -> str:
    """Selects each role's column, or the expression given `instead`. An id keeps its name, for later checks."""
    names, selected = dict(enumerate(column_names(layout.cells.header))) | instead, {}
    for role, column in layout.places.items():
        is_named = role.is_id and role.rank(column.name) is not None and column.index not in instead
        selected[role.word] = names[column.index] + ("" if is_named else f" as {role.word}")
    selected |= {"weight": f"{weight} as weight"} if weight else {}
    return f"select {', '.join(selected.values())} from {layout.cells.origin}"


def in_query(layout: Layout, column: Column) -> str:
    return column_names(layout.cells.header)[column.index]


def literal(text: str) -> str:
    return "chr(9)" if text == "\t" else "'{}'".format(text.replace("'", "''"))
