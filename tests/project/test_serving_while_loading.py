"""A long-lived reader never fails and picks up new data, and writers take turns."""

import logging
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from loading import frame, refusal
from random_data import loaded, query, random_edges, random_ratings

from trustrec import LockedError, Trustrec
from trustrec.cli import app

RATINGS = random_ratings(0)
# A site. It asks without a pause, and prints each new state that it sees. Any failure ends it.
SITE = """
import sys
from trustrec import Trustrec
site, seen = Trustrec(sys.argv[1], threads=1, wait=0), None
while seen != "night3":
    assert len(site.recommend("u1", 3, exclude=sys.argv[2])) == 3
    if seen != (seen := site.sql("select max(item_id) from ratings").iloc[0, 0]):
        print(seen, flush=True)
"""
HOLDER = """
import duckdb, os, sys
held = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "")
held.execute(sys.argv[2] or "select 1")
print(flush=True)
sys.stdin.read()
os._exit(0)
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    loaded(RATINGS, random_edges(0), db=(path := tmp_path_factory.mktemp("original") / "shop.duckdb")).close()
    return path


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original, tmp_path / "shop.duckdb")


@contextmanager
def held(path, statement=""):
    """By another process, which writes if there is a statement, and ends without a checkpoint."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, path, statement], **pipes) as holder:
        holder.stdout.readline()
        yield holder


def add(path, item, **opening):
    with Trustrec(path, threads=1, **opening) as job:
        job.load(frame([("u2", item, 5)]), append=True)


def added(project):
    return [item for (item,) in query(project, "select item_id from items where item_id like 'night%' order by 1")]


def test_a_reader_process_keeps_answering_and_sees_every_night(path):
    (sold_out := path.with_name("sold_out.csv")).write_text("item_id\ni0\n")
    with subprocess.Popen([sys.executable, "-c", SITE, path, sold_out], stdout=subprocess.PIPE, text=True) as site:
        try:
            assert site.stdout.readline() == "lonely\n"
            for night in ("night1", "night2", "night3"):
                add(path, night, wait=30)
                with Trustrec(path, threads=1) as job:
                    job.propagate()
                assert site.stdout.readline() == f"{night}\n"
            assert site.wait(60) == 0
        finally:
            site.kill()


def test_an_idle_object_blocks_no_other_process_whatever_it_did_last(path):
    with Trustrec(path) as idle:
        idle.propagate()
        with held(path, "create table mine as select 1 as n; checkpoint"):
            pass
        assert query(idle, "from mine") == [(1,)]
        add(path, "night1", wait=0)
        assert added(idle) == ["night1"]


def test_a_reader_keeps_its_cache_until_the_file_changes(path, caplog):
    def statements():
        caplog.clear()
        with caplog.at_level(logging.DEBUG, "trustrec"):
            site.recommend("u1")
        return len(caplog.records)

    with Trustrec(path) as site:
        first, again = statements(), statements()
        add(path, "night1")
        assert again < first and (statements(), statements()) == (first, again)


def test_the_old_file_answers_while_the_new_one_is_being_written(path):
    with Trustrec(path, wait=0) as site:
        site.status()
        add(path, "night1")
        with held(path, "select 1"):
            assert added(site) == []
        assert added(site) == ["night1"]


def test_a_site_that_starts_in_the_middle_of_a_job_on_a_copy_does_not_wait(path, monkeypatch):
    def start_site(*_):
        site = [sys.executable, "-m", "trustrec", "sql", "select max(item_id) from ratings", f"--db={path}", "--wait=0"]
        answers.append(subprocess.run(site, capture_output=True, text=True, check=True).stdout.split()[-1])

    answers = []
    monkeypatch.setattr("trustrec.data.loading.loader.record_origins", start_site)
    add(path, "night1", on_copy=True)
    start_site()
    assert answers == ["lonely", "night1"] and list(path.parent.iterdir()) == [path]


def test_a_command_waits_for_a_writer_and_says_so(path, caplog):
    with held(path, "select 1") as writer, caplog.at_level(logging.INFO, "trustrec"):
        with pytest.raises(LockedError, match=f"PID {writer.pid}.*longer `wait`"):
            add(path, "night1", wait=0.1)
        assert CliRunner().invoke(app, ["status", "--db", str(path), "--wait", "0"]).exit_code == 1
        caplog.clear()
        threading.Timer(0.5, writer.stdin.close).start()
        with Trustrec(path) as patient:
            assert added(patient) == []
    assert caplog.text.count("Waiting for up to 60 s") == 1


def test_writers_take_turns_and_lose_nothing(path):
    path.chmod(0o640)
    nights = [f"night{n}" for n in range(3)]
    with held(path), ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda night: add(path, night), nights))
    with Trustrec(path) as project:
        assert added(project) == nights and path.stat().st_mode & 0o777 == 0o640
    assert list(path.parent.iterdir()) == [path]


def test_a_failure_on_the_copy_leaves_the_file_as_it_was(path):
    before = path.read_bytes()
    with held(path), Trustrec(path) as job:
        assert "ids probably do not match" in refusal(job.load, trust=frame([("x", "y")], "source target"))
        assert "left open" in refusal(job.sql, "begin; delete from _store.ratings", write=True)
    assert path.read_bytes() == before and not list(path.parent.glob(".trustrec-*"))


def test_the_copy_has_what_a_killed_writer_committed(path):
    with held(path, "create table mine as select 1 as n"):
        pass
    assert list(path.parent.glob("*.wal"))
    with Trustrec(path) as site:
        site.status()
        add(path, "night1")
        assert query(site, "from mine") == [(1,)] and added(site) == ["night1"]
    assert not list(path.parent.glob("*.wal"))
