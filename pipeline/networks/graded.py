"""Networks whose weights differ from pair to pair. Each has a rule in one SQL file, and is kept as one row per pair."""

from dataclasses import dataclass, replace

from ..core.settings import NetworkSettings, values
from ..core.sql_files import Params
from ..db import Query, Relation, Scope, among, sql
from ..db.templates import SQL_FOLDER, double, environment
from .network import Network, NetworkTables

RULES = SQL_FOLDER / "networks" / "graded" / "rules"


@dataclass(frozen=True)
class GradedNetwork(Network):
    """Its rule is NAME.sql among the RULES, written like a user's own (docs/extending.md)."""

    passes_on_from: str | None = None  # the setting that holds the least weight with which a user passes trust on

    runs_on_spark = False

    def build(self, scope: Scope, networks: NetworkTables, sources: Relation) -> None:
        users = scope.table("networks/graded/users", edges=networks.edges)
        numbered = scope.table(
            "networks/graded/blocks", edges=networks.edges, sources=among(users, sources, "user_key")
        )
        self._in_batches(
            scope.engine,
            networks.graded,
            numbered,
            lambda blocks: self._rows(networks, users, sql("networks/batch", rows=numbered, blocks=blocks)),
        )

    def inline(self, scope: Scope, networks: NetworkTables) -> NetworkTables:
        users = scope.table("networks/graded/users", edges=networks.edges)
        return replace(networks, graded=scope.table(self._rows(networks, users, users)))

    def layers(self, networks: NetworkTables, served: list[Network]) -> Query:
        return sql("networks/graded/layers", graded=networks.graded, network=self.name)

    def reached(self, networks: NetworkTables, sources: Relation) -> Query:
        least = getattr(networks.settings, self.passes_on_from) if self.passes_on_from else 0
        return sql("networks/graded/reached", graded=networks.graded, sources=sources, network=self.name, least=least)

    def _rows(self, networks: NetworkTables, users: Relation, sources: Relation) -> Query:
        pairs = sql("networks/graded/keyed", pairs=self._pairs(networks, users, sources))
        return sql("networks/graded/named", pairs=pairs, network=self.name)

    def _pairs(self, networks: NetworkTables, users: Relation, sources: Relation) -> Query:
        rule = self._rule(networks.settings)
        return sql("networks/graded/applied", rule=rule, edges=networks.edges, users=users, sources=sources)

    def _rule(self, settings: NetworkSettings) -> Query:
        return rendered_rule((RULES / f"{self.name}.sql").read_text("utf-8"), settings)


def rendered_rule(text: str, settings: NetworkSettings, params: Params = ()) -> Query:
    variables = {name: double(value) if isinstance(value, float) else value for name, value in values(settings).items()}
    variables |= {name: f"({double(value)})" for name, value in params}
    decayed = vars(environment().get_template("networks/macros.sql").module)["decayed"]
    rule = environment().from_string(text).make_module(variables | {"decayed": lambda x: decayed(f"({x})", settings)})
    return Query("rule", str(rule).strip(), hints=frozenset(getattr(rule, "hints", ())))
