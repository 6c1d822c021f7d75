"""No command writes over a file that was loaded or that it reads, and none leaves drafts for good."""

import lzma
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from loading import RELEASED, RELEASED_FILES

from trustrec import Trustrec, TrustrecError
from trustrec.core.drafts import drafts_in

FILES = {
    "ratings.csv": "user_id,item_id,rating\na,x,1\na,y,5\nb,x,2\nb,y,4\nb,z,3\nb,w,5\n",
    "settings.csv": "source,target\na,b\n",
    "pairs.csv": "user_id,item_id\na,z\n",
    "sold_1.csv": "item_id\nx\n",
    "sold_2.csv": "item_id\ny\n",
    "sold.sql": "select item_id from 'sold_*.csv'",
}
SOLD = "select item_id from read_csv('sold' || '_2.csv')"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    (folder / "symbolic.csv").symlink_to(folder / "ratings.csv")
    os.link(folder / "ratings.csv", folder / "hard.csv")
    with Trustrec(folder / "shop.duckdb") as project:
        project.load(folder / "ratings.csv", folder / "settings.csv")
        project.predict("item_mean", segment="all")
        yield project, folder


@pytest.fixture
def project(shop, monkeypatch):
    project, folder = shop
    monkeypatch.chdir(folder)
    yield project
    assert {name: Path(name).read_text() for name in FILES} == FILES
    assert not list(folder.glob(".trustrec-*"))


@pytest.mark.parametrize("output", ["ratings.csv", "settings.csv", "symbolic.csv", "hard.csv"])
def test_a_loaded_file_is_never_the_output(project, output):
    for write in (
        lambda: project.export("ratings", output),
        lambda: project.recommend(all=True, output=output),
        lambda: project.predict("item_mean", pairs="pairs.csv", output=output),
    ):
        with pytest.raises(TrustrecError, match="was loaded"):
            write()


def test_the_tables_of_a_report_spare_a_loaded_file(project):
    with pytest.raises(TrustrecError, match=r"settings\.csv was loaded"):
        project.report("report.html", tables=".")
    assert not list(Path().glob("*.md"))


@pytest.mark.parametrize("option", ["exclude", "candidates"])
@pytest.mark.parametrize("given", ["sold_2.csv", Path("sold_2.csv"), "sold.sql", SOLD])
def test_a_filter_is_never_the_output(project, option, given):
    with pytest.raises(TrustrecError, match="is read by this command"):
        project.recommend("a", output="sold_2.csv", **{option: given})


def test_pairs_are_never_the_output(project):
    with pytest.raises(TrustrecError, match="is read by this command"):
        project.predict("item_mean", pairs="pairs.csv", output="./pairs.csv")


@pytest.mark.parametrize("query", [SOLD, "from 'sold_*.csv'", "pivot 'sold_*.csv' on item_id using count(*)"])
def test_a_file_that_the_query_reads_is_never_the_output(project, query):
    with pytest.raises(TrustrecError, match="is read by this command"):
        project.export(query, "sold_2.csv")
    for _ in range(2):  # any other file is replaced
        assert project.export(query, "other.csv").rows[0] > 0


@pytest.mark.parametrize("kind", ["csv", "parquet", "xlsx"])
def test_new_lists_replace_those_that_they_exclude(project, kind):
    lists = f"lists.{kind}"
    project.recommend(all=True, n=1, method="popular", output=lists)
    shown = list(project.recommend("a", method="popular", exclude=lists).item_id)
    project.recommend(all=True, n=1, method="popular", exclude=lists, output=lists)
    assert {*shown, *project.recommend("a", method="popular", exclude=lists).item_id} == {"z", "w"}


def test_beside_data_from_unrecorded_files_only_an_earlier_result_is_replaced(project, tmp_path):
    with Trustrec(":memory:") as earlier:
        earlier.load("ratings.csv")
        earlier.sql(
            "delete from _store.loaded_files; update _store.dataset set portable_fingerprints = null", write=True
        )
        for query in ("users", "select user_id, item_id, rating from ratings"):
            with pytest.raises(TrustrecError, match="may be a file that was loaded"):
                earlier.export(query, "ratings.csv")
        for _ in range(2):
            earlier.export("users", tmp_path / "users.csv")
        earlier.load("ratings.csv")
        earlier.export("items", tmp_path / "users.csv")


def test_appending_to_released_data_does_not_expose_its_files(project, tmp_path):
    (tmp_path / "old.duckdb").write_bytes(lzma.decompress((RELEASED / "full.duckdb.xz").read_bytes()))
    original = Path(shutil.copy(RELEASED / "ratings.csv", tmp_path))
    with Trustrec(tmp_path / "old.duckdb") as released:
        released.load(RELEASED / "test.csv", RELEASED / "trust.csv", append=True)
        with pytest.raises(TrustrecError, match="may be a file that was loaded"):
            released.export("users", original)
        for _ in range(2):
            released.export("users", "users.csv")
        released.load(**RELEASED_FILES)
        released.export("items", "users.csv")


def test_the_next_write_removes_the_drafts_of_a_killed_one(project, tmp_path):
    killed = """if True:
        import os, pathlib, sys
        from trustrec.core.drafts import replacing
        with replacing(pathlib.Path(sys.argv[1])) as draft:
            draft.write_text("half")
            os._exit(9)
    """
    (tmp_path / ".trustrec-mine").mkdir()
    with drafts_in(tmp_path) as live:
        subprocess.run([sys.executable, "-c", killed, tmp_path / "monday.csv"], check=False)
        assert len(list(tmp_path.iterdir())) == 3
        project.export("users", tmp_path / "tuesday.csv")
        assert live.is_dir()
    assert {path.name for path in tmp_path.iterdir()} == {".trustrec-mine", "tuesday.csv"}


def test_a_loaded_folder_and_the_files_of_a_run_are_left_as_they_are(project, tmp_path):
    folder, test, theirs = tmp_path / "parts", tmp_path / "test.csv", tmp_path / "theirs.csv"
    (folder / "later").mkdir(parents=True)
    project.export("select user_id, item_id, rating from ratings", folder / "0.parquet")
    test.write_text("user,item,rating\na,z,2\n")
    theirs.write_text("user,item,prediction\na,z,3\n")
    with Trustrec(":memory:", threads=1) as other:
        other.load(folder)
        other.predict("item_mean", test=test, imports={"theirs": theirs}, segment="all")
        for output in (folder / "1.parquet", folder / "later" / "1.parquet", test, theirs):
            with pytest.raises(TrustrecError, match="was loaded"):
                other.export("ratings", output)
        with pytest.raises(TrustrecError, match="outside it"):
            other.export_split("kfold:2", folder / "folds", type="parquet")
        for _ in range(2):  # no load reads a CSV file there
            other.export("ratings", folder / "notes.csv")
    assert sorted(path.name for path in folder.rglob("*")) == ["0.parquet", "later", "notes.csv"]
