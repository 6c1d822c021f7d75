"""Writing into the user's own database, and filters that read from it. `source .ci/postgres` adds PostgreSQL."""

import logging
import os
from datetime import datetime
from uuid import uuid4

import pytest
import sqlalchemy
from click.testing import CliRunner
from loading import refusal
from random_data import loaded, random_edges, random_ratings, rows

from trustrec import TrustrecError
from trustrec.cli.program import app
from trustrec.data.exporting import user_table

POSTGRES = os.environ.get("TRUSTREC_TEST_POSTGRES", "")


class Shop:
    def __init__(self, url):
        self.url = url
        driven = url.replace("postgresql:", "postgresql+psycopg:")
        self.engine = sqlalchemy.create_engine(driven, isolation_level="AUTOCOMMIT", poolclass=sqlalchemy.NullPool)

    def __call__(self, statement):
        with self.engine.connect() as connection:
            result = connection.execute(sqlalchemy.text(statement))
            return list(map(tuple, result)) if result.returns_rows else None


@pytest.fixture
def postgres():
    if not POSTGRES:
        pytest.skip("needs a PostgreSQL server: set TRUSTREC_TEST_POSTGRES")
    name = f"shop_{uuid4().hex}"
    Shop(POSTGRES)(f"create schema {name}")
    yield Shop(f"{POSTGRES}?options=-csearch_path%3D{name}")
    Shop(POSTGRES)(f"drop schema {name} cascade")


@pytest.fixture(params=["sqlite", "postgres"])
def shop(request, tmp_path):
    return Shop(f"sqlite:///{tmp_path}/shop.db") if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture(scope="module")
def project():
    with loaded(random_ratings(0), random_edges(0), threads=1) as project:
        yield project


def test_lists_replace_the_earlier_ones_and_the_index_stays(project, shop):
    project.recommend(all=True, n=3, output=shop.url, table="lists")
    shop("create index by_user on lists (user_id)")
    written = project.recommend(all=True, n=2, output=shop.url, table="lists")
    expected = rows(project.recommend(all=True, n=2))
    assert sorted(shop("select * from lists")) == sorted(expected) and written.rows.item() == len(expected) > 0
    assert [index["name"] for index in sqlalchemy.inspect(shop.engine).get_indexes("lists")] == ["by_user"]


def test_a_table_that_loses_most_of_its_rows_is_pointed_out(project, shop, caplog):
    caplog.set_level("INFO", "trustrec")
    for rows_now, is_noted in ((10, False), (5, False), (2, True)):
        project.export(f"from ratings limit {rows_now}", shop.url, table="some_ratings")
        assert ("replaces all its rows" in caplog.text) == is_noted
    assert "had 5 rows, and now has only 2" in caplog.text


def test_text_stays_text_and_other_types_arrive(project, shop):
    query = """select '007' as "a b", '=1;--''' || chr(9) || '\\N' as "50%", 3::hugeint as n, null::double as gap,
        ['x', 'y'] as path, timestamp '2024-01-31 12:00' as "when", true as yes, 1.5 as d"""
    project.export(query, shop.url, table='odd "name')
    ((*plain, when, yes, decimal),) = shop('select * from "odd ""name"')
    assert plain == ["007", "=1;--'\t\\N", 3, None, '["x","y"]'] and yes and decimal == 1.5
    assert datetime.fromisoformat(str(when)) == datetime(2024, 1, 31, 12)


def test_readers_see_the_old_rows_until_the_commit(project, shop, monkeypatch):
    project.export("select 1 as n", shop.url, table="numbers")
    seen = []

    def watched(write):
        return lambda *given: (write(*given), seen.append(shop("select n from numbers")))[0]

    for name in ("_insert", "_copy"):
        monkeypatch.setattr(user_table, name, watched(getattr(user_table, name)))
    project.export("select range as n from range(25000)", shop.url, table="numbers")
    assert seen == [[(1,)]] and shop("select count(*) from numbers") == [(25000,)]


def test_what_is_refused_or_fails_changes_nothing(project, shop):
    shop("create table kept (b integer check (b < 10), a text)")
    shop("create view seen as select * from kept")
    project.export("select 'x' as a, 1 as b", shop.url, table="kept")
    assert "has the columns b, a" in refusal(project.export, "select 'y' as a", shop.url, table="kept")
    assert "is a view" in refusal(project.export, "select 'y' as a, 2 as b", shop.url, table="seen")
    assert "as it was" in refusal(project.export, "select 'y' as a, range as b from range(20)", shop.url, table="kept")
    assert shop("select * from kept") == [(1, "x")]


def test_a_table_that_was_loaded_is_left_as_it_is(project, shop):
    project.export("select user_id, item_id, rating from ratings", shop.url, table="reviews")
    with loaded({("a", "x"): 3}) as other:
        other.load(shop.url, ratings_from="reviews")
        query = "select user_id, item_id, rating from ratings limit 1"
        assert "was loaded" in refusal(other.export, query, shop.url, table="reviews")
        assert other.export(query, shop.url, table="beside").rows.item() == 1


def test_filters_read_a_table_or_a_query(project, shop):
    first, second, third = project.recommend("u1", 3).item_id
    shop("create table sold_out (item_id text)")
    shop("create table stock (item_id text, units integer)")
    shop(f"insert into sold_out values ('{first}')")
    shop(f"insert into stock values ('{first}', 1), ('{second}', 0), ('{third}', 2)")
    in_stock = {"candidates": shop.url, "candidates_from": "select item_id from stock where units > 0"}
    assert list(project.recommend("u1", exclude=shop.url, exclude_from="sold_out", **in_stock).item_id) == [third]
    assert "exclude_from='NAME'" in refusal(project.recommend, "u1", exclude=shop.url)
    assert "goes with" in refusal(project.recommend, "u1", exclude_from="sold_out")


def test_grants_stay_and_the_password_is_never_shown(project, postgres, monkeypatch, caplog):
    monkeypatch.setenv("SHOP", postgres.url)
    caplog.set_level(logging.DEBUG, "trustrec")
    postgres("create table ids (user_id integer)")
    postgres("grant select on ids to public")
    written = project.export("select '7' as user_id", "env:SHOP", table="ids")
    assert postgres("select user_id, has_table_privilege('public', 'ids', 'select') from ids") == [(7, True)]
    url = sqlalchemy.make_url(postgres.url)
    failed = refusal(project.export, "select 'ann' as user_id", postgres.url, table="ids")
    assert url.password not in " ".join([written.table.item(), failed, caplog.text])
    wrong = url.set(password="wrong-secret").render_as_string(hide_password=False)
    message = refusal(project.export, "ratings", wrong, table="ids")
    assert "authentication failed" in message and "wrong-secret" not in message


def test_mistakes_are_refused_without_showing_the_url(project, tmp_path):
    url = "postgresql://ann:secret@/shop"  # none of these calls connects
    messages = [
        refusal(project.export, "ratings", url),
        refusal(project.export, "ratings", url, table="t", raw=True),
        refusal(project.export, "ratings", url.replace("//", "/")),
        refusal(project.export, "ratings", url.replace("//", "/"), table="t"),
        refusal(project.export, "ratings", url.replace("postgresql", "mysql"), table="t"),
        refusal(project.export_split, "kfold:2", url),
        refusal(project.report, url),
    ]
    assert "secret" not in " ".join(messages)
    assert "no SQLite file" in refusal(project.export, "ratings", "sqlite://", table="t")
    assert "needs a database" in refusal(project.export, "ratings", tmp_path / "a.csv", table="t")


def test_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loaded(random_ratings(0), db="trustrec.duckdb").close()
    (tmp_path / "pairs.csv").write_text("user_id,item_id\nu1,i1\n")
    shop = Shop("sqlite:///shop.db")
    for table, words in {
        "sold": ["export", "select item_id from items where item_id <> 'i1'"],
        "lists": ["recommend", "--all", "--exclude", shop.url, "--exclude-from", "sold"],
        "pairs": ["predict", "--pairs", "pairs.csv", "--methods", "item_mean"],
    }.items():
        CliRunner().invoke(app, [*words, "--output", shop.url, "--table", table], catch_exceptions=False)
    assert shop("select distinct item_id, (select count(*) from pairs) from lists") == [("i1", 1)]


def test_empty_lists_do_not_blank_a_table(project, shop):
    to = {"all": True, "method": "popular", "output": shop.url, "table": "lists"}
    written = project.recommend(**to).rows.item()
    with pytest.raises(TrustrecError, match="Every list is empty"):
        project.recommend(candidates=[], **to)
    assert len(shop("select * from lists")) == written > 0
