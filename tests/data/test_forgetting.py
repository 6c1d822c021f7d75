"""`forget` erases one user, down to the file's bytes, and nothing else."""

import pytest
from click.testing import CliRunner
from loading import frame, refusal, written
from random_data import edge_frame, loaded, query, random_edges, random_ratings, rating_frame, snapshot

from trustrec import Trustrec, UnknownUserError
from trustrec.cli import app
from trustrec.data.forgetting import USER_KEYS, keyed_tables

# No compression hides these letters, since no other id has them. It sorts last, and so is in the blocks' statistics.
GONE = "ωψχ φξζ+λδπ"
RATINGS, EDGES = (
    {tuple(GONE if name == "u1" else name for name in pair): value for pair, value in held.items()}
    for held in (random_ratings(0), random_edges(0))
)
# The stored tables without a user's key. A new one goes here only if no row of it is about one user.
IMPERSONAL = set(
    """alembic_version dataset demo event_batches fits former_fingerprints item_facts item_keys layers list_item_scores
    list_results loaded_files networks results run_methods run_segments run_templates runs sign_results validations
    verdicts""".split()  # noqa: SIM905
)


def others(held):
    return {pair: value for pair, value in held.items() if GONE not in pair}


def test_every_stored_table_is_covered_or_declared_impersonal():
    with loaded(RATINGS) as project:
        covered = set(project.sql(keyed_tables().text, **keyed_tables().parameters).name)
        stored = query(project, "select table_name from duckdb_tables() where schema_name = '_store'")
        assert {name for (name,) in stored if f"_store.{name}" not in covered} - IMPERSONAL == {"rejected_rows"}
        keys = "select column_name from duckdb_columns() where schema_name = '_store' and column_name like '%key%'"
        assert {name for (name,) in query(project, keys)} <= {*USER_KEYS, "item_key"}


def test_the_user_is_gone_from_the_rows_and_the_bytes_and_the_rest_stays(tmp_path):
    text = rating_frame(RATINGS).to_csv(index=False) + f"{GONE},i1,many\nu2,i1,many\n"
    (folder := tmp_path / "db").mkdir()
    path = folder / "it's.duckdb"
    with Trustrec(path, threads=1) as project, Trustrec(path) as site:
        project.load(written(tmp_path, text), edge_frame(EDGES), scale="1:5", skip_bad_rows=True)
        project.predict("trust_cf@trust", segment="all")
        project.predict("popular", top=3, split="holdout:0.5", segment="all")
        project.sql("create table mine as select 'u2' as who", write=True)
        relations = ("predictions", "lists", "list_scores")
        kept = [query(project, f"from {name} where user_id <> $id order by all", id=GONE) for name in relations]
        site.recommend(GONE)
        (folder / f"{path.name}.tmp-read-inode1-ab").mkdir()
        (folder / f"{path.name}.tmp-read-inode1-ab" / "duckdb_temp_1.tmp").write_text(GONE)
        assert GONE.encode() in path.read_bytes()

        said = project.forget(GONE)
        assert {"ratings", "edges", "statements", "predictions", "rejected_rows", "user_keys"} <= set(said.place)
        assert set(said.outcome) == {"erased"}
        assert [file for file in folder.rglob("*") if file.is_file() and GONE[:3].encode() in file.read_bytes()] == []
        with pytest.raises(UnknownUserError):
            site.recommend(GONE)
        assert [query(project, f"from {name} order by all") for name in relations] == kept
        assert query(project, "select content from rejected_rows") == [("u2,i1,many",)]
        assert query(project, "from mine") == [("u2",)] and query(project, "from propagated") == []
        with loaded(others(RATINGS), others(EDGES)) as expected:
            for name in ("ratings", "edges", "_store.dataset", "duckdb_indexes() select sql"):
                assert query(project, f"from {name} order by all") == query(expected, f"from {name} order by all")


def test_a_later_user_gets_a_key_of_their_own_and_own_tables_are_only_reported():
    with loaded(RATINGS, EDGES) as project:
        project.sql("""create table "my notes" as select ['u2'] as friends, 'u20' as other""", write=True)
        project.recommend("u3")
        said = project.forget("u2")
        assert said[said.outcome == "left"].place.tolist() == ["my notes.friends"]
        with pytest.raises(UnknownUserError, match=r"only in my notes\.friends"):
            project.forget("u2")
        project.load(frame([("new", "i1", 3)]), append=True)
        assert query(project, "select item_id from ratings where user_id = 'new'") == [("i1",)]
        assert len(project.recommend("u3", 2)) == 2


def test_bad_rows_go_by_their_users_columns(tmp_path):
    good = "".join(f"{item},{user},3,2020-01-01\n" for item in range(1, 9) for user in (5, 6, "bo"))
    mine = ["9,5,many,2020-01-01", "9,5,4,never", "9,bo,4,never", "A, the,bo,4,2020-01-01"]
    theirs = ["5,6,many,2020-01-01", "9,6,5,never", "bo,6,4,never", "9,6,5,2020-01-01,more"]
    ratings = written(tmp_path, "item,user,rating,time\n" + good + "\n".join(mine + theirs))
    (trust := tmp_path / "trust.csv").write_text("source,target,weight\n5,6,1\n6,5,1\n6,bo,1\n6,5,much\n,6,5\n")
    with Trustrec(":memory:") as project:
        project.load(ratings, trust, skip_bad_rows=True)
        said = project.forget(5)
        assert said[said.outcome == "left"].to_numpy().tolist() == [["rejected_rows.content", 1, "left"]]
        project.forget("bo")
        assert sorted(project.sql("from rejected_rows").content) == sorted([*theirs, ",6,5"])


def test_bad_rows_of_the_released_format_go_by_where_users_usually_stand():
    rows = [("ratings", "5,1,x"), ("ratings", "6,5,x"), ("trust", "6\t5\tx"), ("trust", '"5",6,x'), ("trust", ",6,5")]
    with loaded(RATINGS) as project:
        for name, content in rows:
            stored = "insert into _store.rejected_rows (list, source, line, cause, content) values ($a, '', 1, '', $b)"
            project.sql(stored, write=True, a=name, b=content)
        assert project.forget(5).rows.tolist() == [3, 2]
        assert query(project, "select list, content from rejected_rows") == [rows[1], rows[4]]


def test_own_tables_keep_their_rows_and_constraints(tmp_path):
    own = """
        create schema "a b"; create sequence ids; create type mood as enum ('x'); create macro twice(n) as 2 * n;
        create table "a b"."st""aff" (id int primary key, boss int references "a b"."st""aff" (id), pay as (2 * id));
        insert into "a b"."st""aff" values (3, null); insert into "a b"."st""aff" values (2, 3);
        insert into "a b"."st""aff" values (1, 2), (4, 3);
        create table teams (a int, b int default nextval('ids'), how mood, primary key (a, b));
        insert into teams (a) values (1);
        create table seats (a int, b int, foreign key (a, b) references teams (a, b));
        insert into seats values (1, 1), (1, 1), (null, null); comment on table seats is 'Mine.'
    """
    held = ['"a b"."st""aff"', "teams", "seats", "duckdb_tables() select sql, comment", "seats select twice(a)"]
    with loaded(RATINGS, db=tmp_path / "data.duckdb") as project:
        project.sql(own, write=True)
        before = [query(project, f"from {name} order by all") for name in held]
        project.forget("u2")
        assert [query(project, f"from {name} order by all") for name in held] == before
        assert "foreign key" in refusal(project.sql, """insert into "a b"."st""aff" values (7, 8)""", write=True)
        project.sql("insert into teams (a) values (1)", write=True)
    assert [file.name for file in tmp_path.iterdir()] == ["data.duckdb"]


def test_the_tables_of_stored_fits_are_searched_by_their_keys():
    with loaded(RATINGS) as project:
        fit = "create table _fits.near as select user_key as rater_key from _store.user_keys"
        project.sql(f"create schema if not exists _fits; {fit}", write=True)
        project.forget("u2")
        assert query(project, "select rater_key from _fits.near") == query(
            project, "select user_key from _store.user_keys"
        )


def test_it_is_all_or_nothing(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "data.duckdb"
    with loaded(RATINGS, EDGES, db=path) as project:
        before = snapshot(project)
        with monkeypatch.context() as patch:
            patch.setattr("trustrec.db.database.copy_live_rows", full)
            assert "No room" in refusal(project.forget, "u2")
        assert snapshot(project) == before and not list(tmp_path.glob(".trustrec-*"))
    done = CliRunner().invoke(app, ["forget", "u2", "--db", str(path), "--format", "csv"], catch_exceptions=False)
    assert "user_keys,1,erased" in done.stdout
