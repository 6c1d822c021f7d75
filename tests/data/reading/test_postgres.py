"""Loading from a real PostgreSQL. `source .ci/postgres` starts one."""

import logging
import os
from datetime import datetime
from uuid import uuid4

import pytest
import sqlalchemy
from loading import CLEAN_RATINGS, read, refusal

from trustrec import Trustrec
from trustrec.data.reading import TRUST

URL = os.environ.get("TRUSTREC_TEST_POSTGRES", "")
pytestmark = pytest.mark.skipif(not URL, reason="needs a PostgreSQL server: set TRUSTREC_TEST_POSTGRES")


@pytest.fixture(scope="module")
def schema():
    name = f"shop_{uuid4().hex}"
    url = sqlalchemy.make_url(URL).set(drivername="postgresql+psycopg")
    with sqlalchemy.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sqlalchemy.NullPool).connect() as shop:
        shop.exec_driver_sql(f"create schema {name}")
        shop.exec_driver_sql(f'create table {name}."Reviews" (customer text, product text, stars numeric(2, 1))')
        shop.exec_driver_sql(f'insert into {name}."Reviews" values (%s, %s, %s)', CLEAN_RATINGS)
        yield name
        shop.exec_driver_sql(f"drop schema {name} cascade")


def test_a_table_and_a_query(schema):
    assert read(URL, part=f"{schema}.Reviews") == CLEAN_RATINGS
    query = """select n::bigint follower, '50%' followed, '2024-01-31 12:00+02'::timestamptz created_at
        from generate_series(1, 25000) as n"""
    assert read(URL, TRUST, part=query) == [(str(n), "50%", 1, datetime(2024, 1, 31, 10)) for n in range(1, 25001)]


def test_a_query_changes_nothing(schema):
    refusal(read, URL, part=f'with gone as (delete from {schema}."Reviews" returning *) select * from gone')
    assert read(URL, part=f"{schema}.Reviews") == CLEAN_RATINGS


def test_the_password_is_neither_stored_nor_shown(schema, tmp_path, monkeypatch, caplog):
    url, path = sqlalchemy.make_url(URL), tmp_path / "shop.duckdb"
    monkeypatch.setenv("SHOP", URL)
    caplog.set_level(logging.DEBUG, "trustrec")
    with Trustrec(path) as project:
        summary = project.load("env:SHOP", ratings_from=f"{schema}.Reviews", scale="2:5", skip_bad_rows=True)
        (source,) = project.sql("select source from rejected_rows").source
    assert summary.dataset.ratings == 8 and url.host in source
    shown = [repr(summary), source, caplog.text, refusal(read, URL, part="select * from missing")]
    assert url.password not in " ".join(shown) and url.password.encode() not in path.read_bytes()
    message = refusal(read, url.set(password="wrong-secret").render_as_string(hide_password=False))
    assert "authentication failed" in message and "wrong-secret" not in message
