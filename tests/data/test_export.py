"""Files that `export` writes: whole, safe to open, and the same rows when read again."""

import csv
from datetime import datetime

import duckdb
import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from random_data import edge_frame, loaded, predicted, query, random_edges, random_ratings, rating_frame

from trustrec import Trustrec, TrustrecError
from trustrec.cli import app
from trustrec.data.exporting import spreadsheet

FORMULAS = ["=1+1", "+cmd|x", "-2+3", "@ann", "'=quoted"]
LOOKALIKES = ["007", "7", "-5", "1e5", "2020-01-31", "TRUE", "12345678901234567890", "http://example.org", "{=A1}"]
AWKWARD = ["o'hara", 'a,"b"', "<r>x</r>", "_x0041_", "é", "NA"]
IDS = FORMULAS + LOOKALIKES + AWKWARD
RATINGS = {(user, item): 1 + (a * b) % 5 for a, user in enumerate(IDS) for b, item in enumerate(IDS) if (a + b) % 3}


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS) as project:
        yield project


def csv_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def test_a_sheet_keeps_ids_as_text_and_ratings_as_numbers(project, tmp_path):
    written = project.export("ratings", tmp_path / "out.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    assert [cell.value for cell in header] == ["user_id", "item_id", "rating", "rated_at", "events"]
    assert {tuple(cell.data_type for cell in row[:3]) for row in rows} == {("s", "s", "n")}
    assert list(written.rows) == [len(rows)] == [len(RATINGS)]


@pytest.mark.parametrize(("name", "raw"), [("out.xlsx", False), ("out.parquet", False), ("OUT.CSV", True)])
def test_an_export_loads_again(project, tmp_path, name, raw):
    project.export("select user_id, item_id, rating from ratings", tmp_path / name, raw=raw)
    with Trustrec(":memory:") as again:
        again.load(tmp_path / name)
        assert {(u, i): r for u, i, r, *_ in query(again, "from ratings")} == RATINGS


def test_csv_guards_formulas_and_nothing_else(project, tmp_path, caplog):
    caplog.set_level("INFO", "trustrec")
    project.export('select user_id as "=name", -1.5 as number from users', tmp_path / "out.csv")
    header, *rows = csv_rows(tmp_path / "out.csv")
    assert header == ["'=name", "number"]
    assert sorted(rows) == sorted(["'" * (id in FORMULAS) + id, "-1.5"] for id in IDS)
    assert "apostrophe" in caplog.text
    caplog.clear()
    project.export("select $id", tmp_path / "out.csv", id="o'-hara")
    assert not caplog.text


def test_sheet_types(project, tmp_path):
    values = "null, true, 2.5::decimal(3, 1), 9007199254740993, 'nan'::double, [1, 2], date '1800-01-01'"
    project.export(f"select {values}, timestamptz '2020-01-31 12:00+02'", tmp_path / "out.xlsx")
    _, row = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert row == (None, True, 2.5, "9007199254740993", "nan", "[1, 2]", "1800-01-01", datetime(2020, 1, 31, 10))


@pytest.mark.parametrize(
    ("what", "rows"),
    [
        ("USERS", len(IDS)),
        ("results", 0),
        ("-- a remark\nselect 'é;' as a, 2 as a; -- another", 1),
        ("describe ratings", 5),
        ("pivot ratings on rating using count(*) group by user_id;", len(IDS)),
    ],
)
@pytest.mark.parametrize("kind", ["csv", "parquet", "xlsx"])
def test_relations_and_queries(project, tmp_path, what, rows, kind):
    assert list(project.export(what, tmp_path / f"it's [a]*.{kind}").rows) == [rows]
    assert [path.name for path in tmp_path.iterdir()] == [f"it's [a]*.{kind}"]


@pytest.mark.parametrize(
    ("what", "name", "message"),
    [
        ("rating", "old.csv", "Did you mean 'ratings'"),
        ("delete from _store.ratings", "old.csv", "Give one SELECT"),
        ("select 1; select 2", "old.csv", "Give one SELECT"),
        ("", "old.csv", "empty"),
        ("select if(range < 300000, 1, error('late')) from range(400000)", "old.csv", "late"),
        (f"from range({spreadsheet.MOST_ROWS + 1})", "old.xlsx", "1,048,575 rows"),
        ("select repeat('x', 40000)", "old.xlsx", "32,767 characters"),
        ("ratings", "old.txt", "End its name with"),
    ],
)
def test_a_refusal_leaves_the_earlier_file(project, tmp_path, what, name, message):
    (tmp_path / name).write_text("earlier")
    with pytest.raises(TrustrecError, match=message):
        project.export(what, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_the_database_is_never_the_output(tmp_path):
    database = tmp_path / "data.parquet"
    with loaded(RATINGS, db=database) as project:
        (tmp_path / "link.csv").symlink_to(database)
        for output in (database, tmp_path / "link.csv"):
            with pytest.raises(TrustrecError, match="the database itself"):
                project.export("ratings", output)
        with pytest.raises(TrustrecError, match="does not exist"):
            project.export("ratings", tmp_path / "missing" / "out.csv")
        assert query(project, "select count(*) from ratings") == [(len(RATINGS),)]


@pytest.mark.parametrize(("split", "folds"), [("kfold:3", 3), ("holdout:0.3", 1)])
def test_a_split_is_the_one_that_predict_uses(tmp_path, split, folds):
    ratings, edges = random_ratings(1), random_edges(1)
    with loaded(ratings, edges) as project:
        assert len(project.export_split(split, tmp_path / "folds", seed=7)) == 2 * folds + 1
        project.predict("user_mean", split=split, seed=7, segment="all")
        hidden = query(project, "select fold, user_id, item_id from predictions")
    for fold in range(folds):
        train, test = (
            {(u, i): float(r) for u, i, r in csv_rows(tmp_path / "folds" / f"{side}_{fold}.csv")[1:]}
            for side in ("train", "test")
        )
        assert test.keys() == {(user, item) for number, user, item in hidden if number == fold}
        assert train.keys().isdisjoint(test)
        assert train | test == ratings
    assert {(a, b): float(w) for a, b, w in csv_rows(tmp_path / "folds" / "edges.csv")[1:]} == edges


@pytest.mark.parametrize("raw", [False, True])
def test_predictions_for_an_exported_split_come_back_whole(project, tmp_path, raw):
    project.export_split("kfold:2", tmp_path, raw=raw)
    with (tmp_path / "outside.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [row for fold in (0, 1) for row in csv_rows(tmp_path / f"test_{fold}.csv")[1:]]
        # Mirrored, since an import of the hidden ratings themselves is refused.
        mirrored = [(user, item, 6 - float(rating)) for user, item, rating in rows]
        csv.writer(file).writerows([["user_id", "item_id", "prediction"], *mirrored])
    results = project.predict("oracle", split="kfold:2", imports={"oracle": tmp_path / "outside.csv"}, segment="all")
    assert {key[1:]: 6 - value for key, value in predicted(project, results).items()} == RATINGS
    project.drop_runs(results.run_id)


def test_a_time_split_exports_no_edge_from_the_future(tmp_path):
    ratings = {("a", "x"): 1, ("b", "x"): 2, ("a", "y"): 3}
    times = dict(zip(ratings, pd.to_datetime(["2001-01-01", "2002-01-01", "2004-01-01"]), strict=True))
    edges = edge_frame({("a", "b"): 1, ("b", "a"): 1})
    with Trustrec(":memory:") as project:
        project.load(rating_frame(ratings, times), edges.assign(time=pd.to_datetime(["2001-01-01", "2004-01-01"])))
        project.export_split("time:2003-01-01", tmp_path / "dated", type="parquet")
        project.load(trust=edges)
        undated = project.export_split("time:2003-01-01", tmp_path / "undated")
    assert duckdb.read_parquet(str(tmp_path / "dated" / "edges.parquet")).fetchall() == [("a", "b", 1)]
    assert list(undated.rows) == [2, 1]


def test_two_splits_never_share_a_folder(project, tmp_path):
    project.export_split("kfold:3", tmp_path)
    with pytest.raises(TrustrecError, match="already holds"):
        project.export_split("kfold:2", tmp_path)
    with pytest.raises(TrustrecError, match="Leave-one-out"):
        project.export_split("loo", tmp_path / "new")
    assert len(list(tmp_path.iterdir())) == 6


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loaded(RATINGS, db="data.duckdb").close()

    def run(*arguments):
        return CliRunner().invoke(app, ["export", "--db", "data.duckdb", "--format", "csv", *arguments])

    assert run("users", "--output", "users.xlsx").stdout == f"file,rows\nusers.xlsx,{len(IDS)}\n"
    assert "test_0.parquet" in run("--split", "holdout:0.5", "--type", "parquet", "--output", "folds").stdout
    assert "Say what to export" in str(run("--output", "x.csv").exception)
