"""What all commands share: repeated options, the help, and the standard streams."""

import os
import shlex
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner
from random_data import loaded

from trustrec import TrustrecError, __version__
from trustrec.cli import app
from trustrec.core.settings import EvidenceSettings, NetworkSettings, SegmentSettings

RATINGS = {("日本", "x"): 1, ("b", "x"): 2, ("b", "y"): 3, ("b", "z"): 4, ("b", "w"): 5}


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("program") / "data.duckdb"
    loaded(RATINGS, {("日本", "b"): 1}, db=path).close()
    return path


def column(database, line, name):
    arguments = [*shlex.split(line), "--db", str(database), "--format", "csv"]
    header, *rows = (
        row.split(",") for row in CliRunner().invoke(app, arguments, catch_exceptions=False).stdout.splitlines()
    )
    return {row[header.index(name)] for row in rows}


@pytest.mark.parametrize(
    ("line", "name", "values"),
    [
        ("predict --methods cf,user_mean --methods item_mean", "method", "cf user_mean item_mean"),
        ("predict --methods cf --segment cold_users --segment heavy_users", "segment", "cold_users heavy_users"),
        ("predict --methods trust_mean@trust --horizon 1 --horizon 3", "horizon", "1 3"),
        ("propagate --networks direct --networks moletrust", "network", "direct moletrust"),
    ],
)
def test_repeats_combine(database, line, name, values):
    assert column(database, line, name) == set(values.split())


@pytest.mark.parametrize(("option", "listed"), [("--exclude", {"w"}), ("--candidates", {"y", "z"})])
def test_filters_combine(database, option, listed):
    assert column(database, f"""recommend 日本 {option} "select 'y'" {option} "select 'z'" """, "item_id") == listed


@pytest.mark.parametrize(
    "line",
    [
        "predict --split loo --split=kfold:2",
        "recommend b -n 1 --top 2",
        "propagate --horizon 1 --horizon 2",
        "load --scale 1:5 --scale 0:5",
        "status --db other.duckdb",
    ],
)
def test_other_repeats_are_refused(database, line):
    with pytest.raises(TrustrecError, match="is given 2 times"):
        CliRunner().invoke(app, [*line.split(), "--db", str(database)], catch_exceptions=False)


def test_the_help_has_every_setting_and_keeps_spark_apart():
    text = CliRunner().invoke(app, ["predict", "--help"]).stdout
    main, spark = text.split("\nSpark:\n")
    assert "--warehouse" in spark and "Spark" not in main
    for kind in (NetworkSettings, EvidenceSettings, SegmentSettings):
        assert all(f"  --{setting.name.replace('_', '-')} " in main for setting in fields(kind))


def in_a_shell(database, rest, **environment):
    line = shlex.join([sys.executable, "-m", "trustrec", "sql", "--db", str(database)])
    return subprocess.run(f"{line} {rest}", shell=True, capture_output=True, env=os.environ | environment, check=False)


def test_a_pipe_gets_utf8_whatever_the_locale(database):
    done = in_a_shell(database, "'select source_id from edges' --format csv 2>&-", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout.decode()) == (0, "source_id\n日本\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    "rest", ["'select 1' >/dev/full", "'from range(99999)' --format csv >/dev/full", "'select 1' >&-"]
)
def test_output_that_cannot_be_written_is_one_error(database, rest):
    done = in_a_shell(database, rest)
    assert (done.returncode, done.stderr[:30], done.stderr.count(b"\n")) == (1, b"Error: Cannot write the output", 1)


def test_ctrl_c_has_its_own_exit_status(database, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("trustrec.project.Project.status", interrupt)
    assert CliRunner().invoke(app, ["status", "--db", str(database)]).exit_code == 130


def test_version_and_help():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"trustrec {__version__}\n"
    listed = CliRunner().invoke(app, ["--help"], terminal_width=78).stdout.partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in listed[:2]] == ["demo", "load"]
    assert not any(line.endswith("...") for line in listed)
