"""The files that the benchmarks share, and the ways to time something."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

SIX_COLUMNS = (
    "trust_cf@direct,trust_cf@trust,net_trust_cf@signed,split_cf@signed,half_split_cf@signed,penalty_mean@signed"
)
RANKERS = ("mixed@direct", "learned@direct")
CPU_LIMIT = 900  # the seconds after which a call is stopped


class OutOfTimeError(Exception):
    pass


@dataclass(frozen=True)
class Timing:
    seconds: float | None  # None where the work was given up
    peak_gb: float | None = None
    remark: str = ""
    cpu: float | None = None


class Bench:
    def __init__(self, data: Path, folder: Path, python: str = sys.executable) -> None:
        """`python` has the trustrec that is timed. Peers, yardsticks and generators run in this one."""
        self.data, self.folder, self.python = data, folder, python
        self.graph = data / "epinions-signed" / "soc-sign-epinions.txt.gz"
        self.bitcoin = data / "bitcoin-otc" / "soc-sign-bitcoinotc.csv.gz"
        self._loaded: dict[str, Path] = {}

    def files(self, name: str) -> tuple[Path, Path]:
        """The ratings and edges of a public set, or of a share of full size such as "0.1"."""
        if name == "filmtrust":
            return self.data / name / "ratings.txt", self.data / name / "trust.txt"
        if name == "epinions":
            return self.data / name / "ratings_data.txt.bz2", self.data / name / "trust_data.txt.bz2"
        ratings = self.folder / f"generated-{name}.csv"
        if not ratings.exists():
            _run("benchmarks.full_size", self.graph, ratings, "--fraction", name)
        return ratings, self.graph

    def shape(self, name: str, **settings: object) -> Path:
        """A generated file from a template in sql/shapes/."""
        file = self.folder / f"shape-{name}-{'-'.join(map(str, settings.values()))}.csv"
        if not file.exists():
            _run("benchmarks.shapes", name, file, json.dumps(settings))
        return file

    def loaded(self, **files: Path) -> Path:
        """A new database of `ratings` or `events`, directed `trust` edges or both."""
        database = self.empty()
        options = [f"--{option}={file}" for option, file in files.items()]
        if "trust" in files and "--directed" in _run("trustrec", "load", "--help", python=self.python)[1]:
            options.append("--directed")  # a version without the option reads all edges as directed
        self.command("load", *options, "--db", database)
        return database

    def empty(self) -> Path:
        database = self.folder / "timed.duckdb"
        database.unlink(missing_ok=True)
        return database

    def database(self, name: str) -> Path:
        """A fresh copy, loaded and propagated at horizon 2."""
        if name not in self._loaded:
            ratings, trust = self.files(name)
            loaded = self.empty()
            self.command("load", "--ratings", ratings, "--trust", trust, "--db", loaded)
            self.command("propagate", "--db", loaded)
            self._loaded[name] = loaded.replace(self.folder / f"{name}.duckdb")
        copy = shutil.copy(self._loaded[name], self.empty())
        os.sync()  # or the timed stage would pay for writing the copy
        return Path(copy)

    def call(self, database: Path, name: str, *calls: dict[str, Any], **opening: Any) -> Timing:
        before = database.stat().st_size if database.exists() else 0
        arguments = (json.dumps(call, default=str) for call in calls or [{}])
        try:
            timing, output = _run(
                "benchmarks.call", database, json.dumps(opening), name, *arguments, python=self.python
            )
        except OutOfTimeError:
            return Timing(None, remark=f"stopped after {CPU_LIMIT} s of CPU")
        took = json.loads(output)
        added = (database.stat().st_size - before) / 1e9
        timing = Timing(
            took["seconds"], timing.peak_gb, f"+{added:.2f} GB on disk" if added > 0.005 else "", took["cpu"]
        )
        return remarked(timing, f"{took['spilled_gb']:.2f} GB spilled" if took["spilled_gb"] else "no spill")

    def command(self, *arguments: object) -> Timing:
        """Wall time of the command line, start-up included."""
        return _run("trustrec", *arguments, python=self.python)[0]

    def module(self, name: str, *arguments: object) -> tuple[Timing, str]:
        """With what it printed."""
        return _run(name, *arguments, python=self.python)

    def query(self, database: Path, text: str) -> list[dict[str, Any]]:
        """In a process of its own, since a child's peak memory starts at its parent's."""
        _, output = _run("trustrec", "sql", text, "--format", "json", "--db", database, python=self.python)
        return list(json.loads(output))

    def peer(self, name: str, *arguments: object, share: float = 1) -> Timing:
        found = json.loads(_run("benchmarks.peers", name, *arguments, "--share", share)[1])
        remark = found["status"] if found["status"] != "ok" else f"{share:.0%} of users, scaled" if share < 1 else ""
        timing = Timing(found.get("seconds"), found["peak_gb"], remark)
        return remarked(timing, f"NDCG {found['ndcg']:.4f}" if "ndcg" in found else "")

    def bare(self, name: str, path: Path) -> Timing:
        """The best of three runs of a yardstick."""
        runs = (float(_run("benchmarks.bare", name, path, self.folder / "bare.duckdb")[1]) for _ in range(3))
        return Timing(min(runs))


def total(*timings: Timing) -> Timing:
    if stopped := [timing for timing in timings if timing.seconds is None]:
        return stopped[0]
    return Timing(
        sum(timing.seconds or 0 for timing in timings),
        max(timing.peak_gb or 0 for timing in timings),
        cpu=sum(timing.cpu or 0 for timing in timings) or None,
    )


def median(timings: list[Timing]) -> Timing:
    return sorted(timings, key=lambda timing: timing.seconds or 0)[len(timings) // 2]


def remarked(timing: Timing, remark: str) -> Timing:
    return replace(timing, remark="; ".join(filter(None, (timing.remark, remark))))


def _run(module: str, *arguments: object, python: str = sys.executable) -> tuple[Timing, str]:
    command = [python, "-m", module, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode == -signal.SIGXCPU:
            raise OutOfTimeError
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{errors.read()}")
        return Timing(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9), output.read()
