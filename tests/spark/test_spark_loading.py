"""Loading on Spark against DuckDB, and warehouses that version 0.1.0 wrote."""

import shutil
from pathlib import Path

from loading import INPUTS, RELEASED, RELEASED_FILES, refusal, written
from random_data import query

from trustrec import Trustrec


def released(spark, folder, name):
    shutil.unpack_archive(RELEASED / f"{name}.tar.xz", folder, filter="data")
    return Trustrec(spark=spark, warehouse=folder)


def test_events_and_mutual_edges_are_the_same_on_both_engines(spark, tmp_path):
    friends = written(tmp_path, "source,target,weight,time\nu1,u2,4,1969-05-01 12:00:00\nu2,u3,-1,2021-01-01\n")
    later = written(tmp_path, "source,target\nu3,u1\nu2,u1\n", "later.csv")
    projects = Trustrec(spark=spark, warehouse=tmp_path / "warehouse"), Trustrec(":memory:")
    for options in (
        {"events": [INPUTS / "events_clicks.csv", INPUTS / "events_plays.dat"], "trust": friends, "mutual": True},
        {"ratings": INPUTS / "events_pairs.csv", "trust": later, "append": True},
    ):
        found, expected = (project.load(**options) for project in projects)
        assert (found.dataset, found.notes) == (expected.dataset, expected.notes)
    for text in ("select * from ratings order by 1, 2", "select * from edges order by 1, 2"):
        assert query(projects[0], text) == query(projects[1], text)


def test_a_stray_value_is_refused_with_its_line(spark, tmp_path):
    assert "line 5" in refusal(Trustrec(spark=spark, warehouse=tmp_path).load, INPUTS / "ask_stray_value.csv")


def test_bad_rows_and_widely_distrusted_users_are_the_same_on_both_engines(spark, tmp_path):
    rows = [f"u{n},troll,-1\nu{n},u{n + 1},1\n" for n in range(8)]
    (trust := tmp_path / "trust.csv").write_text("source,target,weight\n" + "".join(rows) + "u1,u5,much\n")
    for project in Trustrec(spark=spark, warehouse=tmp_path / "warehouse"), Trustrec(":memory:"):
        project.load(trust=trust, skip_bad_rows=True)
        assert query(project, "select user_id from users where widely_distrusted") == [("troll",)]
        assert query(project, "select user_id, target_id from _store.rejected_rows") == [("u1", "u5")]


def test_a_released_warehouse_opens_and_its_runs_stay_current(spark, tmp_path):
    project = released(spark, tmp_path, "warehouse")
    files = sorted(Path(tmp_path).rglob("*"))
    assert query(project, "select count(*), count(events) from ratings") == [(100, 0)]
    assert query(project, "select count(*) > 0, count_if(widely_distrusted) from users") == [(True, 0)]
    assert len(project.status()) and query(project, "select * from fits") == []
    assert sorted(Path(tmp_path).rglob("*")) == files
    assert not project.load(**RELEASED_FILES).edges_changed
    assert query(project, "select run_id, current_data from runs") == [(1, True)]


def test_blocks_that_were_rescaled_with_the_trust_are_corrected(spark, tmp_path):
    project = released(spark, tmp_path, "weighted_warehouse")
    assert query(project, "select distinct weight from edges order by 1") == [(-1,), (0.1,), (0.5,), (1,)]
    counts = "select (select count(*) from networks), count(*), count(*) filter (where current_data) from runs"
    assert query(project, counts) == [(0, 2, 0)]
