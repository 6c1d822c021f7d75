import os
import re
import subprocess
import sys

import pytest
from random_data import SCALE, loaded, query, random_edges, random_ratings, rating_frame

from trustrec import Trustrec, TrustrecError


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Run as a command, by a user whose $TRUSTREC_DB holds their own data."""
    folder, temporary = tmp_path_factory.mktemp("demo"), tmp_path_factory.mktemp("temporary")
    own = folder / "own.duckdb"
    loaded(random_ratings(0), db=own).close()
    before = own.read_bytes()
    done = subprocess.run(
        [sys.executable, "-m", "trustrec", "demo", "--users", "100"],
        cwd=folder,
        env=os.environ | {"TRUSTREC_DB": str(own), "TMPDIR": str(temporary)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert own.read_bytes() == before
    assert not list(temporary.iterdir())
    return folder, done


@pytest.fixture
def copy(demo, tmp_path):
    (tmp_path / "copy.duckdb").write_bytes((demo[0] / "trustrec-demo.duckdb").read_bytes())
    with Trustrec(tmp_path / "copy.duckdb") as project:
        yield project


def test_it_prints_the_table_and_leaves_a_database_and_a_report(demo):
    folder, done = demo
    assert {path.name for path in folder.iterdir()} == {"own.duckdb", "trustrec-demo.duckdb", "trustrec-demo.html"}
    header, _, *methods = done.stdout.splitlines()
    assert header.split()[:4] == ["method", "mae", "rmse", "coverage"]
    assert len(methods) == 23
    assert done.stderr.count("The study's verdict on") == 4
    assert "trustrec-demo.html" in done.stderr.splitlines()[-1]


def test_it_is_labelled_as_generated_and_fills_the_report(demo, copy):
    folder, done = demo
    page = (folder / "trustrec-demo.html").read_text(encoding="utf-8")
    assert "The data is generated" in done.stderr and "The data is generated" in page
    assert query(copy, "select bool_and(generated) from runs") == [(True,)]
    for shown in (
        "What distrust adds",
        "at horizon 3 against 1",
        "Measured with blend@signed",
        "@direct against mixed",
    ):
        assert shown in page


def test_the_report_compares_lists_by_their_stored_ndcg(demo, copy):
    page = (demo[0] / "trustrec-demo.html").read_text(encoding="utf-8")
    ndcg = dict(query(copy, "select method, ndcg from list_results where segment = 'all' and run_id = 4"))
    ((users,),) = query(copy, "select count(distinct user_id) from list_scores where segment = 'all' and run_id = 4")
    difference = f"{ndcg['popular@direct'] - ndcg['popular']:+.4f}".replace("-", "−")
    assert re.search(rf"The difference is {re.escape(difference)} \(95% interval [^)]*\), over {users} users", page)


def test_a_second_demo_takes_the_place_of_the_first(copy, tmp_path):
    copy.sql("create table mine as select 1 as kept", write=True)
    copy.demo(users=20, seed=1, output=tmp_path / "again.html")
    assert query(copy, "select bool_and(current_data) from runs") == [(True,)]
    assert query(copy, "select count(distinct study) from verdicts") == [(1,)]
    assert query(copy, "select * from mine") == [(1,)]


def test_it_refuses_real_data(tmp_path):
    loaded(random_ratings(0), random_edges(0), db=tmp_path / "own.duckdb").close()
    before = (tmp_path / "own.duckdb").read_bytes()
    with pytest.raises(TrustrecError, match="did not generate"), Trustrec(tmp_path / "own.duckdb") as project:
        project.demo(output=tmp_path / "demo.html")
    assert (tmp_path / "own.duckdb").read_bytes() == before


def test_it_refuses_real_data_in_memory(tmp_path):
    with pytest.raises(TrustrecError, match="did not generate"), loaded(random_ratings(0)) as project:
        project.demo(output=tmp_path / "demo.html")


def test_it_refuses_real_rows_added_to_an_earlier_demo(copy, tmp_path):
    copy.load(rating_frame({("real", "item"): 3}), append=True, scale=SCALE)
    with pytest.raises(TrustrecError, match="did not generate"):
        copy.demo(output=tmp_path / "demo.html")
    assert query(copy, "select rating from ratings where user_id = 'real'") == [(3,)]


@pytest.mark.parametrize("options", [{"users": 3}, {"users": -1}, {"seed": -1}, {"output": "ratings.csv"}])
def test_a_bad_option_leaves_no_file(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TrustrecError):
        Trustrec("demo.duckdb").demo(**options)
    assert not list(tmp_path.iterdir())
