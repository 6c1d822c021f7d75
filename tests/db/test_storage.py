"""Opening the database file, and the files beside it."""

import errno
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import duckdb
import pandas as pd
import pytest
from loading import CLEAN_RATINGS, INPUTS, load, refusal, select, stored_ratings, written

from trustrec import Trustrec, TrustrecError
from trustrec.db.failures import explained
from trustrec.db.storage import open_database
from trustrec.db.templates import Query


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = str(tmp_path_factory.mktemp("original") / "data [1].duckdb")
    with closing(open_database(path, write=True, create=True)) as engine:
        load(engine, INPUTS / "ratings.csv")
    return path


@pytest.fixture
def path(original, tmp_path):
    return str(shutil.copy(original, tmp_path))


@pytest.mark.parametrize("write", [False, True])
def test_only_a_load_creates_a_database(tmp_path, write):
    assert "no database" in refusal(open_database, str(tmp_path / "new.duckdb"), write=write)
    assert list(tmp_path.iterdir()) == []


def test_other_files_are_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as shop:
        shop.execute("create table t (a)")
    for file in (tmp_path / "shop.db", written(tmp_path, "a,b,1\n"), written(tmp_path, "x" * 20_000, "x.duckdb")):
        before = file.read_bytes()
        assert "not a trustrec database" in refusal(open_database, str(file), write=True, create=True)
        assert file.read_bytes() == before
    assert "is a folder" in refusal(open_database, str(tmp_path), write=True, create=True)
    assert "does not exist" in refusal(open_database, str(tmp_path / "no" / "x.duckdb"), write=True, create=True)


def test_an_empty_file_becomes_a_database(tmp_path):
    with closing(open_database(str(written(tmp_path, "")), write=True, create=True)) as engine:
        assert stored_ratings(engine) == []


def test_someone_elses_duckdb_file_keeps_its_tables(tmp_path):
    path = str(tmp_path / "theirs.duckdb")
    with duckdb.connect(path) as theirs:
        theirs.execute("create table ratings as select 7")
    assert "no trustrec data" in refusal(open_database, path, write=False)
    assert "a name that trustrec needs" in refusal(open_database, path, write=True, create=True)
    with duckdb.connect(path) as theirs:
        assert theirs.execute("select table_name from duckdb_tables()").fetchall() == [("ratings",)]


def test_a_lock_is_explained(path):
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1], read_only=True); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", hold, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
        shell.stdout.readline()
        assert f"locked by another program (PID {shell.pid})" in refusal(open_database, path, write=True)
        with closing(open_database(path, write=False)) as engine:
            assert stored_ratings(engine) == sorted(CLEAN_RATINGS)
    with closing(open_database(path, write=False)), closing(open_database(path, write=False)):
        assert "locked" in refusal(open_database, path, write=True)


@pytest.mark.parametrize("options", [{"memory": "2"}, {"memory": "lots"}, {"memory": "1KB"}, {"threads": 0}])
def test_wrong_resources_are_refused_before_a_file_is_made(tmp_path, options, flags):
    assert f"--{next(iter(options))}" in refusal(open_database, str(tmp_path / "x"), write=True, create=True, **options)
    assert list(tmp_path.iterdir()) == []


def test_settings(path):
    names = ("memory_limit", "threads", "autoinstall_known_extensions")
    with closing(open_database(path, write=False, memory="1.5 GiB", threads=1)) as engine:
        assert [select(engine, f"select current_setting('{name}')")[0][0] for name in names] == ["1.5 GiB", 1, False]


def test_what_a_killed_command_left_is_swept_up_and_nothing_else(path, tmp_path):
    def beside():
        return {str(other).removeprefix(path) for other in tmp_path.rglob("*") if other.is_file()} - {""}

    mine = {".tmp/notes", ".tmp-0123abcd/notes", ".tmp-input-abcd_123/notes", ".tmp-write-0123abcd/notes"}
    of_a_reader = {".tmp-read-0123abcd/duckdb_temp_1.tmp"}
    of_a_writer = {".tmp-write-4567abcd/duckdb_temp_1.tmp", ".tmp-write-4567abcd-x/trustrec_temp_input/ratings"}
    for ending in mine | of_a_reader | of_a_writer:
        (tmp_path / f"{path}{ending}").parent.mkdir(parents=True)
        (tmp_path / f"{path}{ending}").touch()
    (tmp_path / f"{path}.tmp-empty").mkdir()
    open_database(path, write=False).close()
    assert beside() == mine | of_a_reader  # that reader may be alive
    with closing(open_database(path, write=True, memory="30MB", threads=1)) as engine:
        select(engine, "create temp table spilled as select random() from range(6000000)")
    assert beside() == mine
    assert len(list(tmp_path.iterdir())) == len(mine) + 2


@pytest.mark.parametrize("replace", [shutil.move, shutil.copyfile])
def test_a_new_object_reads_the_file_that_replaced_an_open_one(path, tmp_path, replace):
    with Trustrec(shutil.copy(path, tmp_path / "new.duckdb")) as new:
        new.sql("create table newer as select 7 as n", write=True)
    with Trustrec(path) as old:
        old.status()
        replace(tmp_path / "new.duckdb", path)
        with Trustrec(path) as first, Trustrec(path) as second:
            assert first.sql("from newer").n[0] == second.sql("from newer").n[0] == 7


def test_nothing_is_written_into_a_file_that_was_replaced(path, tmp_path):
    shutil.copy(path, tmp_path / "new.duckdb")
    with closing(open_database(path, write=True)):
        shutil.move(tmp_path / "new.duckdb", path)
        assert "another Trustrec object" in refusal(open_database, path, write=True)


@pytest.mark.parametrize(
    "words", ["sherlock", "Could not set lock", "version", "interrupted", "No space left on device"]
)
def test_words_in_a_name_do_not_change_the_error(tmp_path, words):
    (tmp_path / words).mkdir()
    file = written(tmp_path / words, "a,b,1\n", f"{words}.csv")
    assert "is not a trustrec database" in refusal(open_database, str(file), write=False)
    with pytest.raises(TrustrecError, match="No files found"), explained("data.duckdb"):
        duckdb.read_csv(str(tmp_path / "absent" / words))
    with pytest.raises(TrustrecError, match="Permission denied"), explained("data.duckdb"):
        raise OSError(errno.EACCES, "Permission denied", words)
    with pytest.raises(RuntimeError), explained("data.duckdb"):
        raise RuntimeError(f"Cannot read {words}")


@pytest.mark.parametrize("drop", [False, True])
def test_small_runs_do_not_grow_the_file(path, tmp_path, drop):
    sizes = []
    with Trustrec(path, threads=1) as project:
        for run in range(1, 19):  # small tables are merged in a cycle of six runs, which has settled after two
            project.predict("item_mean", segment="all")
            if drop:
                project.drop_runs(run)
            sizes.append((tmp_path / path).stat().st_size)
        assert project.sql("select count(*) as n from predictions").n[0] == (0 if drop else 18 * len(CLEAN_RATINGS))
    assert max(sizes[12:]) <= max(sizes[:12])


def test_loading_again_and_again_does_not_grow_the_file(path, tmp_path):
    numbers = pd.RangeIndex(130_000)
    ratings = pd.DataFrame({"user": numbers % 500, "item": numbers // 500, "rating": numbers**3 % 1009 / 7})
    sizes = []
    for _ in range(5):
        with closing(open_database(path, write=True, threads=1)) as engine:  # threads fill blocks as they come
            load(engine, ratings)
        sizes.append((tmp_path / path).stat().st_size)
    assert max(sizes[3:]) <= max(sizes[:3])


def test_a_failed_stage_leaves_no_setting_behind_for_another_connection(tmp_path):
    """A load takes its rows' positions from their order."""
    path = str(tmp_path / "shared.duckdb")
    with (
        closing(open_database(path, write=True, create=True)) as first,
        first.connection.cursor() as other,
    ):
        with pytest.raises(duckdb.Error), first.stage():
            first.execute(Query("failing", "select error('stop')", hints=frozenset({"any row order"})))
        assert other.sql("select current_setting('preserve_insertion_order')").fetchall() == [(True,)]
