"""The README's examples, run as they are written on generated data."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from manual import ROOT, assert_as_shown, blocks, follow

from trustrec.data.generate import generate
from trustrec.db.duck import DuckEngine

README = (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def files(tmp_path):
    generate(DuckEngine(duckdb.connect()), tmp_path, users=300)


def make(*arguments):
    """With the environment that runs the tests, taken as set up."""
    command = ["make", "-s", "-f", ROOT / "Makefile", f"VENV={sys.prefix}", "-o", f"{sys.prefix}/.base", *arguments]
    alone = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "ARGS")}
    return subprocess.run(command, check=True, capture_output=True, text=True, env=alone).stdout


def test_from_files_to_a_verdict_and_a_list():
    steps = follow(README, skip="make")
    assert [step.command.split()[1] for step in steps if step.shown] == ["study", "recommend"]
    assert_as_shown(steps)
    assert Path("report.html").exists()


def test_the_make_targets():
    _, targets = blocks(README, "sh")
    printed = {line.split()[1]: make(*shlex.split(line)[1:]) for line in targets.splitlines()}
    methods = [line.split()[0] for line in printed["predict"].splitlines()[2:]]
    assert methods == ["item_mean", "cf", "trust_cf@trust", "trust_cf@signed"]
    assert "distrusted_by" in printed["sql"]
    assert make("sql", """Q=select '$HOME "$(x)" `y`' as typed""").splitlines()[-1] == '$HOME "$(x)" `y`'
    assert Path("report.html").exists()


def test_the_python_example(capsys):
    exec(*blocks(README, "python"), {})
    printed = capsys.readouterr().out
    assert "trust_cf@signed+item_mean" in printed and "item_id" in printed
