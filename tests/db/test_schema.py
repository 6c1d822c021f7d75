"""The public relations, and the pages that describe them and the methods."""

import re
from datetime import datetime

import duckdb
import pandas as pd
import pytest
import reference
from manual import blocks, follow, page, section
from random_data import edge_frame, loaded, random_edges, random_ratings, rating_frame

from trustrec import Trustrec
from trustrec.evaluate.segments import SEGMENTS
from trustrec.methods.registry import FOR_RATINGS, Registry
from trustrec.networks.registry import NETWORKS

# Users' scripts rely on these.
PROMISED = {
    "ratings": "user_id item_id rating rated_at",
    "edges": "source_id target_id weight stated_weight stated_at",
    "users": "user_id ratings mean trusts distrusts trusted_by distrusted_by",
    "items": "item_id ratings mean stddev disagreement",
    "propagated": "network source_id target_id hops weight",
    "reach": "network hops trusted distrusted dropped",
    "conflicts": "source_id target_id hops",
    "runs": "run_id split seed horizon data_fingerprint version seconds",
    "predictions": "run_id method user_id item_id rating prediction",
    "results": "run_id method segment ratings predicted coverage mae rmse bias maue user_coverage",
}
RATINGS, EDGES = random_ratings(0), random_edges(0)


def names_in(text):
    return set(re.findall(r"`(\w+)`", text))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """A plain connection, which knows nothing of trustrec."""
    path = tmp_path_factory.mktemp("schema") / "data.duckdb"
    with loaded(RATINGS, EDGES, db=path) as project:
        project.predict("split_cf@signed")
    with duckdb.connect(path, read_only=True) as connection:
        yield connection


@pytest.fixture(scope="module")
def public(client):
    """{relation: {column: (type, comment)}}"""
    relations = {}
    for relation, column, *facts in client.sql(
        "select table_name, column_name, data_type, comment from duckdb_columns() "
        "where schema_name = 'main' and not internal"
    ).fetchall():
        relations.setdefault(relation, {})[column] = facts
    return relations


def test_the_promised_relations_have_their_columns_and_rows_in_any_client(client, public):
    for relation, columns in PROMISED.items():
        assert set(columns.split()) <= public[relation].keys()
        assert client.sql(f"select * from {relation}").fetchall(), relation


def test_ids_are_text_and_keys_stay_inside(public):
    types = {(column, facts[0]) for columns in public.values() for column, facts in columns.items()}
    assert {kind for column, kind in types if column.endswith("_id") and column != "run_id"} == {"VARCHAR"}
    assert [column for column, _ in types if column.endswith("_key")] == []


def test_every_public_relation_and_column_is_described(client, public):
    described = client.sql("select view_name from duckdb_views() where schema_name = 'main' and comment <> ''")
    assert public.keys() - {name for (name,) in described.fetchall()} == set()
    assert [(name, column) for name in public for column, (_, comment) in public[name].items() if not comment] == []


def test_users_and_items_agree_with_the_reference(client):
    ratings = pd.Series(RATINGS)
    for relation, level in (("users", 0), ("items", 1)):
        found = client.sql(f"select * from {relation} where ratings > 0 order by 1").df()
        grouped = ratings.groupby(level=level)
        assert list(found.ratings) == list(grouped.size())
        assert list(found["mean"]) == pytest.approx(list(grouped.mean()))
        assert list(found.stddev) == pytest.approx(list(grouped.std(ddof=1 - level)), nan_ok=True)
    assert list(found.disagreement) == pytest.approx([reference.disagreement(r, (1, 5), 1) for _, r in grouped])
    for user, *degrees in client.sql(
        "select user_id, trusts, distrusts, trusted_by, distrusted_by from users"
    ).fetchall():
        signs = [[w > 0 for pair, w in EDGES.items() if pair[end] == user] for end in (0, 1)]
        assert degrees == [side.count(sign) for side in signs for sign in (True, False)]


def test_the_manual_lists_the_public_relations_with_their_columns(client, public):
    views = section("sql", "The views")
    listed = dict(re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", views, re.MULTILINE))
    assert listed.keys() == public.keys()
    for relation, columns in listed.items():
        assert names_in(columns) <= public[relation].keys(), relation
    for text in blocks(views, "sql"):
        client.execute(text)


def test_the_manual_names_every_predictor_network_segment_and_metric(public):
    assert {*Registry().names(), *NETWORKS} - names_in(page("methods")) == set()
    assert set(SEGMENTS) - names_in(section("evaluating", "Segments")) == set()
    assert public["results"].keys() - names_in(section("evaluating", "Metrics")) == {"run_id", "method", "segment"}
    for network, predictors in FOR_RATINGS.items():
        listed = ", ".join(f"`{name}`" for name in predictors.split())
        assert f"| {f'`{network}`' if network else 'none'} | {listed} |" in page("methods")


def test_the_commands_on_the_evaluating_page_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRUSTREC_DB", raising=False)
    times = {pair: datetime(2003, 1 + n % 2, 1) for n, pair in enumerate(RATINGS)}
    with Trustrec() as project:
        project.load(rating_frame(RATINGS, times), edge_frame(EDGES))
    rating_frame(random_ratings(1, users=5)).to_csv("test.csv", index=False)
    assert len(follow(page("evaluating"))) > 15
