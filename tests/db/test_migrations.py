"""Every format opens whole, and an upgrade is all or nothing."""

import hashlib
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from loading import INPUTS, fresh, refusal, select, stored_edges, stored_ratings

from trustrec import Trustrec
from trustrec.db import migrate
from trustrec.db.storage import open_database

REVISIONS = migrate.revisions()


def public(engine):
    views = select(engine, "select view_name from duckdb_views() where schema_name = 'main' and not internal")
    return {name: select(engine, f"from {name} order by all") for (name,) in views}


@pytest.mark.parametrize("revision", ["0001"])
def test_each_format_opens_whole(tmp_path, monkeypatch, revision):
    path = str(tmp_path / "old.duckdb")
    with monkeypatch.context() as earlier:
        earlier.setattr(migrate, "revisions", lambda: REVISIONS[: REVISIONS.index(revision) + 1])
        with closing(open_database(path, write=True, create=True)) as engine:
            engine.connection.execute((Path(__file__).parents[1] / "formats" / f"{revision}.sql").read_text())
    with closing(open_database(path, write=False)) as engine:
        assert stored_ratings(engine) == [("007", "jam", 3), ("ann", "jam", 2)]
        assert stored_edges(engine) == [("ann", "007", -1)]
        assert len(public(engine)["users"]) == 2
    with Trustrec(path) as project:
        assert list(project.predict("item_mean", segment="all").mae) == [1]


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
        fresh(),
        f"select comment from duckdb_views() where view_name in {names} union all "
        f"select comment from duckdb_columns() where schema_name = 'main' and table_name in {names}",
    )
    assert len(comments) > 30 and all(comment for (comment,) in comments)
