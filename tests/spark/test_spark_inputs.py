"""Files as Spark reads them, and what it refuses."""

import gzip
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from trustrec import Trustrec, TrustrecError
from trustrec.data import reading
from trustrec.data.reading import RATINGS, TRUST
from trustrec.db.scope import stage
from trustrec.db.spark.engine import SparkEngine

pytestmark = pytest.mark.usefixtures("flags")
INPUTS = Path(__file__).parents[1] / "inputs"
UNTIDY = (
    '\ufeffuser,item,rating,time\r\na,"x, ""y""",1,2020/1/2\r\n\xffb,e\u0301,2,2020-01-02T03:04:05+02:00\r\n'
    'c, z ,"3,5",\r\n\r\n# a remark\r\nd,z,4d,2020-01-01\r\ne,z\r\nf,z,1,soon\r\n'
    "\ufeff1e+05,\t'=z,2,\r\nx;'=1,y,1,20240701T190000Z\r\n'# x,y,1,2024-07-01 12:00:00 -0700\r\n(7 rows)\r\n"
)


@pytest.fixture
def read(spark, tmp_path):
    def rows(path, shape=RATINGS, project=None, **options):
        project = project or Trustrec(spark=spark, warehouse=tmp_path / "warehouse")
        with project._database.open(write=True, create=True) as engine, stage(engine) as scope:
            read = reading.read(scope, path, shape, option="ratings", **options)
            found = sorted(engine.records(read.relation), key=lambda row: row["position"])
            rejected = [tuple(row.values()) for row in engine.records(read.rejected)] if read.bad_rows else []
            return [tuple(row.values())[:-2] for row in found], sorted(rejected), read.first_bad_row

    return rows


@pytest.mark.parametrize(
    ("name", "content", "good"),
    [
        ("untidy [1].csv.gz", gzip.compress(UNTIDY.encode()), 6),
        ("blanks.txt", b'a "x y"  1 1600000000\n b z\t2 1600000001 \nc z 2 1600000002\nd z 2 1e300\n', 3),
    ],
    ids=["commas", "blanks"],
)
def test_text_is_read_as_duckdb_reads_it(read, tmp_path, name, content, good):
    (path := tmp_path / name).write_bytes(content)
    found = read(path, skip_bad_rows=True)
    assert found == read(path, project=Trustrec(":memory:"), skip_bad_rows=True)
    assert len(found[0]) == good


def test_a_folder_of_parquet_is_read_in_the_order_of_its_names(read, tmp_path):
    (folder := tmp_path / "parts").mkdir()
    for part, size in enumerate((1, 300)):  # Spark takes the larger file first
        rows = f"select 1.5 + {part} as rating, range::double as user_id, 'i' as item_id, date '2020-01-31' as time"
        duckdb.sql(f"{rows} from range({size})").to_parquet(str(folder / f"{part}.parquet"))
    expected = [("0", 1.5), *((str(user), 2.5) for user in range(300))]
    assert read(folder)[0] == [(user, "i", rating, datetime(2020, 1, 31)) for user, rating in expected]


def test_partitions_are_columns_and_a_lake_is_refused(read, tmp_path):
    rows = "select * from (values ('007', 11.00, 'x'::blob), ('7', 12.00, '\\xff'::blob)) as t (source, id, target)"
    duckdb.sql(f"copy ({rows}) to '{tmp_path / 'edges'}' (format parquet, partition_by (source))")
    assert read(tmp_path / "edges", TRUST)[0] == [("007", "x", 1, None), ("7", "\\xff", 1, None)]
    (tmp_path / "edges" / "_delta_log").mkdir()
    with pytest.raises(TrustrecError, match="Delta Lake"):
        read(tmp_path / "edges", TRUST)


def test_doubtful_tables_are_refused(read):
    for name, cause in {"ask_unknown_header.csv": "may be a header", "ask_status.csv": "'pending'"}.items():
        with pytest.raises(TrustrecError, match=cause):
            read(INPUTS / name, TRUST)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"user,item,rating\nann,tea,1\nzo\xeb,tea,2\n", "line 3: the text is not UTF-8"),
        (b'user,item,rating,text\nann,tea,1,"one\ntwo,three,4,five"\n', "line 2: a quoted field does not end"),
        (b"user,item,rating,date\nann,tea,1,31.01.2020\n", "as %d.%m.%Y is not available on Spark"),
    ],
)
def test_text_that_would_be_misread_is_refused(read, tmp_path, content, message):
    (path := tmp_path / "ratings.csv").write_bytes(content)
    with pytest.raises(TrustrecError, match=message):
        read(path)


def test_missing_and_empty_files_are_refused(read, tmp_path):
    with pytest.raises(TrustrecError, match="There is no file"):
        read(tmp_path / "nowhere.csv")
    with pytest.raises(TrustrecError, match="holds no edges"):
        read(INPUTS / "bad_empty_trust.csv", TRUST)


REFUSED = {
    "Loading a DataFrame": lambda project: project.load(pd.DataFrame()),
    "Loading from a database": lambda project: project.load("sqlite:///shop.db"),
    "Loading a .xlsx file": lambda project: project.load(INPUTS / "same_workbook.xlsx"),
    "--encoding cp1252": lambda project: project.load(INPUTS / "ratings.csv", encoding="cp1252"),
    "The network moletrust": lambda project: project.propagate(networks="trust,moletrust"),
    "The network tidaltrust": lambda project: project.predict("trust_mean@tidaltrust", segment="all"),
    "blend is a fitted model, so it": lambda project: project.predict("blend", split="kfold:2"),
    "A time split": lambda project: project.predict(split="time:2020-01-01"),
    "A segment file": lambda project: project.predict(segment="mine.sql"),
    "--test": lambda project: project.predict(test="test.csv"),
    "--import": lambda project: project.predict(imports={"mine": "mine.csv"}),
    "--top": lambda project: project.predict(top=10),
    "--pairs": lambda project: project.predict(pairs="pairs.csv"),
    "--write": lambda project: project.sql("delete from ratings", write=True),
    "--sql": lambda project: project.method_sql("cf"),
    "recommend": lambda project: project.recommend("ann"),
    "explain": lambda project: project.explain("ann", "tea"),
    "export": lambda project: project.export("ratings", "ratings.csv"),
    "demo": lambda project: project.demo(),
    "The shell": lambda project: project.shell(),
    "Dropping a run": lambda project: project.drop_runs(1),
}
AT_ONCE = [
    "A time split",
    "--import",
    "--top",
    "--pairs",
    "--write",
    "--sql",
    "recommend",
    "explain",
    "export",
    "demo",
    "The shell",
]


@pytest.fixture(scope="module")
def warehouse(spark, tmp_path_factory):
    """It says that it has ratings and edges, which is all that a refusal looks at."""
    folder = tmp_path_factory.mktemp("warehouse")
    with Trustrec(spark=spark, warehouse=folder)._database.open(write=True, create=True) as engine, engine.stage():
        dataset = engine.record("_store.dataset")
        engine.append_records("_store.dataset", [dataset | {"ratings": 9, "trust_edges": 3, "distrust_edges": 1}])
    return folder


@pytest.mark.parametrize("feature", REFUSED)
def test_what_is_not_covered_is_refused_by_name(spark, warehouse, feature):
    with pytest.raises(TrustrecError, match=f"^{feature} is not available on Spark"):
        REFUSED[feature](Trustrec(spark=spark, warehouse=warehouse))
    assert [path.name for path in (warehouse / "versions").glob("*.json")] == ["1.json"]


@pytest.mark.parametrize("feature", AT_ONCE)
def test_what_the_arguments_alone_rule_out_does_not_wait_for_spark(tmp_path, monkeypatch, feature):
    monkeypatch.setattr(SparkEngine, "session", None)
    with pytest.raises(TrustrecError, match=f"^{feature} is not available on Spark"):
        REFUSED[feature](Trustrec(engine="spark", warehouse=tmp_path))


def test_the_command_line_starts_its_own_session(warehouse):
    spark = ["--engine", "spark", "--master", "local[1]", "--warehouse", warehouse.name]
    query = "select ratings, trust_edges from _store.dataset"
    command = [sys.executable, "-m", "trustrec", "sql", *spark, "--format", "csv", query]
    done = subprocess.run(command, cwd=warehouse.parent, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["ratings,trust_edges", "9,3"]
