"""Both walk-throughs, command by command, on small generated data."""

import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb
import pytest
from manual import assert_as_shown, blocks, follow, page, run
from random_data import query

from trustrec import Trustrec
from trustrec.data.generate import generate
from trustrec.db.duck import DuckEngine


@pytest.fixture
def generated(tmp_path):
    return generate(DuckEngine(duckdb.connect()), tmp_path / "generated", users=60)


def assert_same_columns(steps):
    """The page's figures are from other data. A study prints shuffled_gain only where it found a gain."""
    for step in steps:
        if step.shown:
            assert {*step.shown[0].split()} - {"shuffled_gain"} == {*step.printed[0].split()} - {"shuffled_gain"}


def test_the_researcher(generated):
    Path("data/filmtrust").mkdir(parents=True)
    for path in generated:
        path.rename(f"data/filmtrust/{path.stem}.txt")
    assert_same_columns(follow(page("for-researchers"), skip="trustrec fetch"))
    assert "damped" in Path("tables/run-4-errors.tex").read_text()
    assert Path("figures/run-4-errors.pdf").exists()
    with Trustrec() as project:
        assert query(project, "select horizon from runs where run_id <= 3 order by run_id") == [(1,), (2,), (3,)]
        assert query(project, "select count(*) from validations where method = 'damped_cf@trust'") == [(3,)]


@pytest.mark.slow
def test_the_researchers_figures_on_filmtrust(real_data):
    Path("data").mkdir()
    Path("data/filmtrust").symlink_to(real_data("filmtrust"))
    steps = follow(page("for-researchers"), skip=("trustrec fetch", "trustrec report"))
    assert_as_shown(steps)
    wins, loses, control = (step.printed[2] for step in steps if step.command.startswith("trustrec compare"))
    assert wins.startswith("all ") and "A is better" in wins and "B is better" in loses
    assert "-0.0017" in control and "A is better" in control


def test_the_data_team(generated):
    with Trustrec("trustrec-demo.duckdb") as demo:
        demo.load(*generated)
    assert_same_columns(follow(page("for-data-teams")))
    assert "Verdicts" in Path("report.html").read_text(encoding="utf-8")

    follows = "select count(*) from edges where source_id = 'u1' and weight > 0"
    with Trustrec() as project:
        ((before,),) = query(project, follows)
        ((friend,),) = query(project, follows.replace("count(*)", "min(target_id)"))
    Path("unfollows_today.csv").write_text(f"source_id,target_id\nu1,{friend}\n")
    Path("follows_today.csv").write_text("source_id,target_id\nnewcomer,u1\n")
    Path("likes_today.csv").write_text("user_id,item_id\nnewcomer,i1\n")
    Path("blocks_today.csv").write_text("source_id,target_id\nnewcomer,u2\n")
    Path("unblocks_today.csv").write_text("source_id,target_id\n")
    Path("unlikes_today.csv").touch()
    (script,) = blocks(page("for-data-teams"), "bash")
    for line in script.splitlines()[2:]:
        run(line)

    with Trustrec() as project, closing(sqlite3.connect("site.db")) as site:
        listed = [
            item for (item,) in site.execute("select item_id from lists where user_id = 'newcomer' order by rank")
        ]
        assert listed == list(project.recommend("newcomer", 20).item_id)
        assert len(listed) == 20 and "i1" not in listed
        assert query(project, follows) == [(before - 1,)]
        assert query(project, "select distrusts from users where user_id = 'newcomer'") == [(1,)]
