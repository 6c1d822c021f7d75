"""The README's examples, run as they are written on the demo's generated data."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from trustrec.cli import app
from trustrec.data.generate import generate
from trustrec.db.duck import DuckEngine

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", README, re.DOTALL)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRUSTREC_DB", raising=False)
    generate(DuckEngine(duckdb.connect()), tmp_path, users=1000)
    return tmp_path


def make(*arguments):
    """With the environment that runs the tests, taken as set up."""
    command = ["make", "-s", "-f", ROOT / "Makefile", f"VENV={sys.prefix}", "-o", f"{sys.prefix}/.base", *arguments]
    alone = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "ARGS")}
    return subprocess.run(command, check=True, capture_output=True, text=True, env=alone).stdout


def test_the_commands(folder):
    _, targets, commands = blocks("sh")
    printed = {line.split()[1]: make(*shlex.split(line)[1:]) for line in targets.splitlines()}
    assert printed["predict"] == blocks("text")[0]
    assert "distrusted_by" in printed["sql"]
    assert make("sql", """Q=select '$HOME "$(x)" `y`' as typed""").splitlines()[-1] == '$HOME "$(x)" `y`'
    for line in commands.splitlines():
        result = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
        assert result.exit_code == 0 and result.stdout, line
    assert {"report.html", "results.xlsx"} <= {path.name for path in folder.iterdir()}


def test_the_python_example(folder, capsys):
    exec(blocks("python")[0], {})
    printed = capsys.readouterr().out
    assert "trust_cf@signed+item_mean" in printed and "item_id" in printed


def test_every_page_is_listed_and_every_link_leads_somewhere():
    assert {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")} <= set(re.findall(r"\((docs/.*?)\)", README))
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
