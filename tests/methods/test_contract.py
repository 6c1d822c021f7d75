"""What every method promises through the one interface, whatever its kind. A new method is tested here by itself."""

from dataclasses import replace

import pytest
from random_data import loaded, random_edges, random_ratings, rating_frame

from trustrec import TrustrecError
from trustrec.core.settings import EvidenceSettings, NetworkSettings
from trustrec.data.dataset import STORED_EDGES, STORED_RATINGS, Dataset
from trustrec.data.splits import Split
from trustrec.db.scope import Scope, stage
from trustrec.db.templates import Query
from trustrec.evidence.known import Known
from trustrec.evidence.needs import Context, Needs
from trustrec.methods import people
from trustrec.methods.imports.predictions import Imported
from trustrec.methods.line_up import LineUp
from trustrec.methods.list_batch import ListRequest
from trustrec.methods.listing import top_lists
from trustrec.methods.method import Feature
from trustrec.methods.registry import Registry
from trustrec.networks.building import obtain_networks
from trustrec.networks.registry import NETWORKS

RATINGS = random_ratings(3)
FAMILIES = [Registry().family(name) for name in Registry().names()]
METHODS = [
    *(replace(method, network=None if method.takes_network == "never" else NETWORKS["signed"]) for method in FAMILIES),
    Imported("theirs", file=rating_frame(dict.fromkeys(RATINGS, 3.5)).rename(columns={"rating": "prediction"})),
]
SCRATCH = Query("scratch", "select table_name from duckdb_tables() where temporary")


@pytest.fixture(scope="module")
def world():
    with (
        loaded(RATINGS, random_edges(3, edges=200), threads=1) as project,
        project._database.open() as engine,
        stage(engine) as scope,
    ):
        networks = obtain_networks(scope, [NETWORKS["signed"]], NetworkSettings())
        dataset = Dataset.read(engine)
        yield scope, dataset, networks, Split.parse("kfold:2").divide(scope, dataset, needs_edges=True)


def assert_ranked(rows, method, known):
    assert rows and set(method.list_columns) <= rows[0].keys()
    assert known.isdisjoint((row["user_key"], row["item_key"]) for row in rows)
    for user in {row["user_key"] for row in rows}:
        own = sorted((row["rank"], -row["score"], row["item_id"]) for row in rows if row["user_key"] == user)
        assert [rank for rank, *_ in own] == [1, 2, 3][: len(own)]
        assert own == sorted(own, key=lambda row: row[1:])


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_a_fit_does_what_its_method_supports_and_leaves_nothing_behind(world, method):
    outer, dataset, networks, split = world
    engine, fold = outer.engine, split.folds[0]
    before = engine.records(SCRATCH)
    known, hidden = ({row[:2] for row in engine.table(side).rows} for side in (fold.known, fold.hidden))
    with Scope(engine) as scope:
        context = Context(Known(scope, fold.known), dataset, networks, EvidenceSettings(epsilon=2))
        fit = method.for_split(scope, split).fit(scope, context)
        if Feature.RATINGS in method.supports:
            # The targets carry no rating, so none can leak.
            targets = scope.table(Query("targets", f"select user_key, item_key from {fold.hidden}"))
            needs = Needs((fit.formula(scope, context, targets),))
            rows = [
                r for b in LineUp([method]).predictions(context, needs, targets, (), "") for r in engine.table(b).rows
            ]
            assert sorted(row[1:] for row in rows) == sorted(hidden)
            values = [value for value, *_ in rows if value is not None]
            assert values and min(values) >= 1 and max(values) <= 5
        if Feature.LISTS in method.supports:
            users = Query("users", f"select distinct user_key from {STORED_RATINGS}")
            assert_ranked(engine.records(top_lists(scope, context, method, fit, users, ListRequest(3))), method, known)
    assert engine.records(SCRATCH) == before


@pytest.mark.parametrize("method", people.METHODS.values(), ids=people.METHODS)
def test_a_ranker_of_people_keeps_the_same_promises(world, method):
    engine, dataset = world[0].engine, world[1]
    before = engine.records(SCRATCH)
    known = {(edge["source_key"], edge["target_key"]) for edge in engine.records(STORED_EDGES)}
    with Scope(engine) as scope:
        graph, users = people.Graph(scope, dataset), Query("users", "select user_key from _store.user_keys")
        lists = graph.lists(scope, method, method.fit(scope, graph.context), users, 3)
        assert_ranked(engine.records(lists), method, known)
    assert engine.records(SCRATCH) == before


@pytest.mark.parametrize("method", [*METHODS, *people.METHODS.values()], ids=lambda method: method.name)
def test_what_a_method_does_not_support_is_refused_by_name(world, method):
    dataset = world[1]
    method.check(dataset, method.supports)
    for feature in ~method.supports:
        with pytest.raises(TrustrecError, match=f"^{method.name} is {method.kind}, so it "):
            method.check(dataset, feature)
