"""Every format opens whole, and an upgrade is all or nothing."""

import hashlib
import lzma
import shutil
from contextlib import closing

import duckdb
import pytest
from loading import (
    INPUTS,
    RELEASED,
    RELEASED_FILES,
    edge_frame,
    frame,
    load,
    refusal,
    select,
    written,
)

from trustrec import Trustrec
from trustrec.data.dataset import Dataset
from trustrec.db import migrate
from trustrec.db.storage import open_database

REVISIONS = migrate.revisions()


def public(engine):
    views = select(engine, "select view_name from duckdb_views() where schema_name = 'main' and not internal")
    return {name: select(engine, f"from {name} order by all") for (name,) in views}


def released(folder, name):
    """A database that version 0.1.0 wrote."""
    return written(folder, lzma.decompress((RELEASED / f"{name}.duckdb.xz").read_bytes()), "old.duckdb")


def current_runs(project):
    return list(project.sql("select run_id from runs where current_data order by 1").run_id)


def test_a_released_database_opens_whole(tmp_path):
    path = released(tmp_path, "full")
    with duckdb.connect(path, read_only=True) as client:
        columns = "select table_name, list(column_name order by column_index) from duckdb_columns()"
        relations = client.sql(f"{columns} where schema_name = 'main' and not internal group by 1").fetchall()
        queries = [f"select columns({names}) from {relation} order by all" for relation, names in relations]
        before = [client.sql(text).fetchall() for text in queries]
    assert len(before) == 18 and all(before)
    with closing(open_database(str(path), write=False)) as engine:
        assert [select(engine, text) for text in queries] == before


def test_released_runs_stay_current_and_comparable(tmp_path):
    with Trustrec(released(tmp_path, "full")) as project:
        assert current_runs(project) == [2, 3, 4, 5]
        assert not project.load(**RELEASED_FILES).edges_changed
        assert len(project.sql("from networks")) == 6
        for run, methods, settings in (
            (2, "cf,trust_cf@signed", {}),
            (3, "item_mean", {"test": RELEASED / "test.csv"}),
            (5, "trust_mean@trust", {"split": "time:2020-06-01"}),
        ):
            now = project.predict(methods, **settings)
            then = project.sql(f"select mae from results where run_id = {run} and segment = 'all' order by method")
            assert list(now[now.segment == "all"].sort_values("method").mae) == pytest.approx(list(then.mae))
        project.report(tmp_path / "report.html", runs=[2, 6])
        project.report(tmp_path / "report.html", runs=[3, 7])

        project.load(RELEASED / "test.csv", RELEASED / "weighted.csv")
        assert current_runs(project) == []
        project.load(**RELEASED_FILES)
        assert current_runs(project) == [2, 3, 4, 5, 6, 7, 8]


def test_blocks_that_were_rescaled_with_the_trust_are_corrected(tmp_path, caplog):
    caplog.set_level("INFO", "trustrec")
    with Trustrec(released(tmp_path, "weighted")) as project:
        assert list(project.sql("select distinct weight from edges order by 1").weight) == [-1, 0.1, 0.5, 1]
        assert "Corrected the weights" in caplog.text
        assert current_runs(project) == [] and project.sql("from networks").empty and project.sql("from reach").empty
        project.predict("trust_mean@signed")
        project.load(**RELEASED_FILES | {"trust": RELEASED / "weighted.csv"})
        assert current_runs(project) == [2]


def test_released_blocks_stay_whole_beside_appended_weights(tmp_path):
    with closing(open_database(str(released(tmp_path, "full")), write=True)) as engine:
        load(engine, distrust=edge_frame([("x", "y", 4), ("x", "z", 2)]), append=True)
        weights = "select distinct edges.weight from edges where stated_weight = -1 or source_id = 'x' order by 1"
        assert select(engine, weights) == [(-1,), (-0.5,)]


def test_released_ratings_of_only_ones_become_events(tmp_path):
    with closing(open_database(str(released(tmp_path, "likes")), write=True)) as engine:
        before = Dataset.read(engine)
        assert before.events and select(engine, "select events from ratings") == [(1,)] * 3
        assert load(engine, events=frame([("a", "x"), ("a", "y"), ("b", "x")])).dataset == before


def test_a_new_database_is_what_alembic_would_make():
    def contents(client):
        objects = " union all ".join(
            f"select sql, comment from duckdb_{kind}()" for kind in ("tables", "views", "indexes")
        )
        columns = "select schema_name, table_name, column_name, comment from duckdb_columns() where not internal"
        tables = client.sql("select table_name from duckdb_tables() order by 1").fetchall()
        texts = [objects, columns, *(f"from _store.{name}" for (name,) in tables)]
        return [client.sql(f"{text} order by all").fetchall() for text in texts]

    with duckdb.connect() as by_alembic:
        by_alembic.execute(f"create schema _store; {migrate.alembic_script('base')}")
        assert contents(open_database(":memory:", write=True).connection) == contents(by_alembic)


def test_a_released_migration_never_changes():
    versions = migrate.MIGRATIONS / "versions"
    files = [versions / "0001_schema.py", *sorted(versions.glob("0001/*"))]
    assert {file.name: hashlib.sha256(file.read_text("utf-8").encode()).hexdigest()[:16] for file in files} == {
        "0001_schema.py": "247ebb15af494c83",
        "1_data.sql": "baf7132e17ddd39b",
        "2_networks.sql": "9825fe0225174dce",
        "3_runs.sql": "d69e909cac4c2c77",
        "4_lists.sql": "a911f90fe0bd5426",
        "9_demo.sql": "bfb973ab42f210bc",
    }


def test_an_upgrade_runs_by_itself_and_is_all_or_nothing(tmp_path, monkeypatch):
    path, folder = str(tmp_path / "old.duckdb"), tmp_path / "migrations"
    with Trustrec(path) as project:
        project.load(INPUTS / "ratings.csv", INPUTS / "trust.csv")
        project.predict("trust_mean@signed")
    with closing(open_database(path, write=False)) as engine:
        before = public(engine)
    shutil.copytree(migrate.MIGRATIONS, folder)

    def open_with_next_revision(statements):
        (folder / "versions" / "9999_next.py").write_text(
            f"from alembic import op\nrevision, down_revision = '9999', {REVISIONS[-1]!r}\n"
            f"def upgrade(): op.execute({statements!r})"
        )
        with monkeypatch.context() as later:
            later.setattr(migrate, "MIGRATIONS", folder)
            return open_database(path, write=False)

    refusal(open_with_next_revision, "delete from _store.ratings; create table ratings (x integer)")
    with closing(open_database(path, write=False)) as engine:
        assert public(engine) == before
    with closing(open_with_next_revision("create view added as select 1")) as engine:
        assert public(engine) == before | {"added": [(1,)]}
    assert "newer version of trustrec" in refusal(open_database, path, write=True)


def test_the_data_relations_are_described():
    names = "('ratings', 'edges', 'users', 'items', 'rejected_rows')"
    comments = select(
        open_database(":memory:", write=True),
        f"select comment from duckdb_views() where view_name in {names} union all "
        f"select comment from duckdb_columns() where schema_name = 'main' and table_name in {names}",
    )
    assert len(comments) > 30 and all(comment for (comment,) in comments)
