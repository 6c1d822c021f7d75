"""Load, propagate and predict are all or nothing, however they end."""

import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from random_data import edge_frame, loaded, random_edges, random_ratings, rating_frame, snapshot

from trustrec import Trustrec, TrustrecError

# The command line, in trouble. A signal comes right after the stage's nth write, so the point is always the same.
# A limit on the size of files stands for a full disk, or with SIGXFSZ kills the process in the middle of a write.
CHILD = r"""
import itertools, logging, os, resource, signal, sys
from trustrec.cli import main

trouble, number, writes = sys.argv.pop(1), int(sys.argv.pop(1)), itertools.count(1)

def watch(record):
    if "\ninsert into _store." in record.getMessage() and next(writes) == number and trouble in ("SIGKILL", "SIGINT"):
        os.kill(os.getpid(), getattr(signal, trouble))
    return record.levelno > logging.DEBUG

if trouble in ("full", "SIGXFSZ"):
    resource.setrlimit(resource.RLIMIT_FSIZE, (number, number))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN if trouble == "full" else signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)
logging.getLogger("trustrec").addFilter(watch)
main()
"""


@dataclass
class Stage:
    """One command, on a copy of a database that already holds data, networks and a run."""

    name: str
    options: dict
    original: Path
    copy: Path

    def __post_init__(self):
        self.restore()
        self.before = self.state()
        with pytest.MonkeyPatch.context() as patch:
            statements = []
            patch.setattr("trustrec.core.console.log.debug", lambda text, *values: statements.append(text % values))
            self.run()
        self.writes = sum("\ninsert into _store." in statement for statement in statements)
        self.size, self.after = self.copy.stat().st_size, self.state()
        assert self.writes > 2 and self.after != self.before

    def restore(self):
        shutil.rmtree(self.copy.parent)
        self.copy.parent.mkdir()
        shutil.copy(self.original, self.copy)

    def state(self):
        with Trustrec(self.copy) as project:
            return snapshot(project)

    def run(self):
        """On one thread, since the last digits and the file's size depend on the order in which threads finish."""
        with Trustrec(self.copy, threads=1) as project:
            getattr(project, self.name)(**self.options)

    def run_into(self, trouble, number=0, *more):
        options = [f"--{name}={value}" for name, value in self.options.items()]
        arguments = [trouble, str(number), self.name, *options, f"--db={self.copy}", "--verbose", *more]
        return subprocess.run([sys.executable, "-Bc", CHILD, *arguments], capture_output=True, text=True, check=False)

    def check_recovery(self):
        """The earlier state shows, and running again gives what an untroubled run gives."""
        assert self.state() == self.before
        self.run()
        assert self.state() == self.after
        assert list(self.copy.parent.iterdir()) == [self.copy]
        assert self.copy.stat().st_size <= self.size


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    shape = {"users": 1500, "items": 600}
    with loaded(random_ratings(0, **shape), random_edges(0, 1500, 6000), db=folder / "data.duckdb") as project:
        project.predict("trust_cf@trust", segment="all")
    rating_frame(random_ratings(1, users=6000, items=900)).to_csv(folder / "ratings.csv", index=False)
    edge_frame(random_edges(1, 6000, 9000)).to_csv(folder / "trust.csv", index=False)
    return folder / "data.duckdb"


@pytest.fixture(scope="module", params=["load", "propagate", "predict"])
def prepared(request, original, tmp_path_factory):
    options = {
        "load": {"ratings": original.with_name("ratings.csv"), "trust": original.with_name("trust.csv")},
        "propagate": {"horizon": 3},
        "predict": {"methods": "split_cf@signed", "horizon": "2,1", "segment": "all"},
    }
    return Stage(request.param, options[request.param], original, tmp_path_factory.mktemp("copy") / "data.duckdb")


@pytest.fixture
def stage(prepared):
    prepared.restore()
    return prepared


def test_killed_at_several_points_in_a_row(stage):
    for write in (1, stage.writes // 2, stage.writes):
        assert stage.run_into("SIGKILL", write).returncode == -signal.SIGKILL
        assert stage.state() == stage.before
    assert stage.run_into("SIGXFSZ", 20_000).returncode == -signal.SIGXFSZ
    stage.check_recovery()


def test_ctrl_c(stage):
    done = stage.run_into("SIGINT", stage.writes - 1)
    assert (done.returncode, "Traceback" in done.stderr) == (130, False)
    assert list(stage.copy.parent.iterdir()) == [stage.copy]
    stage.check_recovery()


def test_a_full_disk(stage):
    done = stage.run_into("full", 20_000)
    assert (done.returncode, done.stderr.splitlines()[-1][:26]) == (1, "Error: No room on the disk")
    stage.check_recovery()


def test_a_disk_that_fills_after_the_commit_loses_nothing(stage):
    """The log of the transaction fits, but the database cannot grow to take it in."""
    done = stage.run_into("full", stage.original.stat().st_size, "--threads=1")
    assert "Traceback" not in done.stderr
    assert stage.state() == (stage.before if done.returncode else stage.after)


@pytest.mark.parametrize("trouble", ["SIGKILL", "full"])
@pytest.mark.parametrize("prepared", ["load"], indirect=True)
def test_trouble_on_the_copy_leaves_a_reader_its_file(stage, trouble):
    with Trustrec(stage.copy) as reader:
        reader.status()
        done = stage.run_into(trouble, stage.writes if trouble == "SIGKILL" else stage.original.stat().st_size)
        assert done.returncode and "works on a copy" in done.stderr and "Traceback" not in done.stderr
        assert snapshot(reader) == stage.before
        stage.run()
        assert snapshot(reader) == stage.after and not list(stage.copy.parent.glob(".trustrec-*"))


def test_too_little_memory(stage, flags):
    with Trustrec(stage.copy, memory="10MB") as project, pytest.raises(TrustrecError, match="larger --memory"):
        getattr(project, stage.name)(**stage.options)
    assert list(stage.copy.parent.iterdir()) == [stage.copy]
    stage.check_recovery()


def test_ctrl_c_inside_a_recursive_query():
    """The search round a long ring takes thousands of levels. Raising an exception through it hangs DuckDB."""
    child = """if True:
        import os, signal, threading
        from random_data import loaded, query
        from trustrec.db.duck import DuckEngine
        signal.signal(signal.SIGINT, signal.default_int_handler)
        project = loaded(edges={(f"u{n}", f"u{(n + 1) % 9000}"): 1 for n in range(9000)}, threads=4)
        execute = DuckEngine.execute

        def interrupted(engine, statement, *more):
            if "with recursive" in statement.text:  # however long a busy machine took to get here
                threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT)).start()
            return execute(engine, statement, *more)

        DuckEngine.execute = interrupted
        for delay in (0.1, 0.2, 0.3):
            try:
                project.propagate(10_000)
            except KeyboardInterrupt:
                print(query(project, "select * from networks"))
    """
    done = subprocess.run(
        [sys.executable, "-c", child], cwd=Path(__file__).parents[1], capture_output=True, timeout=300
    )
    assert done.stdout.split() == [b"[]"] * 3
