"""Spark against DuckDB, on the same files. The tests of one data set share a warehouse, and build on each other."""

import re
from contextlib import contextmanager
from pathlib import Path

import local_cluster
import pandas as pd
import pytest
from random_data import assert_same, edge_frame, predicted, query, random_edges, random_ratings, rating_frame

from trustrec import Trustrec, TrustrecError
from trustrec.core.settings import EvidenceSettings
from trustrec.data.dataset import Dataset
from trustrec.db.scope import stage
from trustrec.db.spark import spreading
from trustrec.db.spark.engine import SparkEngine
from trustrec.db.spark.spreading import SLICE_ROWS
from trustrec.db.templates import Query
from trustrec.evaluate.segments import SEGMENTS
from trustrec.evidence.assembler import in_batches
from trustrec.evidence.formula import Formula
from trustrec.evidence.known import Known
from trustrec.evidence.needs import Context, Needs
from trustrec.methods.registry import FOR_RATINGS, PREDICTORS
from trustrec.networks.network import NetworkTables

DEFAULT = [f"{base}@{network}".rstrip("@") for network, bases in FOR_RATINGS.items() for base in bases.split()]
# With the default line-up, these are all the built-in formulas.
OTHERS = ["cf_mean", "global_mean", "profile_trust_cf", "profile_filtered_cf"]


@contextmanager
def only_sums_fetched():
    """Until a run's results are shown, the driver gets at most one row per segment and fold."""
    table = SparkEngine.table

    def checked(engine, statement):
        found = table(engine, statement)
        assert len(found.rows) <= 2 * len(SEGMENTS) or statement.name == "evaluate/ratings/results"
        return found

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SparkEngine, "table", checked)
        patch.setattr(SparkEngine, "stream", None)
        yield


def both(spark, warehouse, ratings, trust, horizon, networks):
    projects = Trustrec(spark=spark, warehouse=warehouse), Trustrec(":memory:")
    found, expected = (str(project.load(ratings, trust)).replace("ascii", "utf-8") for project in projects)
    assert found == expected
    with only_sums_fetched():
        assert_same_frames(*(project.propagate(horizon, networks) for project in projects))
    return projects


def assert_same_frames(found, expected):
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, rtol=0, atol=1e-6)


def assert_same_rows(projects, text):
    found, expected = (sorted(query(project, text)) for project in projects)
    assert found == expected != []


def assert_same_run(projects, *methods, **settings):
    with only_sums_fetched():
        runs = [project.predict(*methods, **settings) for project in projects]
    assert_same_frames(*runs)
    assert_same(*map(predicted, projects, runs, strict=True), tolerance=1e-6)
    return runs[0]


@pytest.fixture(scope="module")
def signed(spark, tmp_path_factory):
    """Two blocks of sources, and slices so small that most items and some users are split."""
    folder = tmp_path_factory.mktemp("signed")
    rating_frame(random_ratings(7, users=120, items=30)).to_csv(folder / "ratings.csv", index=False)
    edge_frame(random_edges(7, users=700, edges=2600)).to_csv(folder / "edges.csv", index=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spreading, "SLICE_ROWS", 6)
        files = folder / "ratings.csv", folder / "edges.csv"
        yield both(spark, folder / "ware house [1]", *files, 3, "direct,trust,signed")


def test_networks(signed):
    assert query(signed[1], "select max(block) from _store.positions") == [(1,)]
    assert_same_rows(
        signed, "select user_id, block, word, source_bit from _store.positions natural join _store.user_keys"
    )
    assert_same_rows(signed, "select network, source_id, target_id, hops, weight from propagated")
    assert_same_rows(signed, "select * from conflicts")


def test_leave_one_out(signed):
    assert {name.partition("@")[0] for name in DEFAULT + OTHERS} == set(PREDICTORS)
    results = assert_same_run(signed, DEFAULT + OTHERS, min_ratings=5, top_connected=20)
    assert list(results.segment.unique()) == list(SEGMENTS)


def test_k_fold(signed):
    results = assert_same_run(signed, split="kfold:2", seed=3, min_ratings=5, top_connected=20)
    assert list(results.method.unique()) == DEFAULT


def test_holdout_along_direct_edges_with_a_fallback(signed):
    assert_same_run(signed, "trust_cf@direct", split="holdout:0.3", segment="all", fallback="item_mean", round=True)


def test_a_sample_of_users_with_a_fallback(signed):
    assert_same_run(signed, "trust_mean@signed,cf", sample_users=40, segment="all", fallback="user_mean", round=True)


def test_compare_status_and_report(signed, tmp_path):
    assert_same_frames(*(project.compare("cf", "trust_cf@signed", run=1) for project in signed))
    assert_same_frames(*(project.status() for project in signed))
    for name, project in zip(("spark", "duckdb"), signed, strict=True):
        project.report(tmp_path / f"{name}.html", runs=1, tables=tmp_path / name)
    tables = [path.name for path in (tmp_path / "duckdb").glob("*.csv") if path.stem != "settings"]
    assert len(tables) > 3
    for table in tables:
        assert_same_frames(*(pd.read_csv(tmp_path / name / table) for name in ("spark", "duckdb")))


def test_queries_mean_what_they_mean_in_duckdb(signed):
    assert_same_rows(
        signed,
        """select 2.5::int, 3.5e0::int, -2.7e0::bigint, true::int, 9007199254740993::bigint + 0, 7 // 2, 7 / 2,
        1 | 2 & 4, 5 % 3 / 2, log(100), concat('a', null, 1), [4, 5][1], [4, 5][3], isfinite('nan'::double),
        trim(chr(160) || 'a '), nfc_normalize('e\u0301'), try_cast('4d' as double), ('0x' || 'ff')::bigint,
        concat_ws(',', 'a', null, 1), arg_min(name, place),
        list_reduce([1, 2, 3], lambda total, next: total * 10 + next)
        from (values (null, 1), ('b', 2)) as named (name, place)""",
    )
    hostile = "'); drop table ratings; -- \\ ${x} {y} :z"
    assert query(signed[0], "select $words", words=hostile) == [(hostile,)]
    with pytest.raises(TrustrecError, match=r"^Spark: .*`nobody`[^\n]*$"):
        signed[0].sql("select nobody from ratings")


def test_every_public_relation_has_the_same_columns(signed):
    for (view,) in query(signed[1], "select view_name from duckdb_views() where not internal and schema_name = 'main'"):
        found, expected = (project.sql(f"select * from {view} where false") for project in signed)
        assert list(found.columns) == list(expected.columns)


def test_a_failed_stage_leaves_the_earlier_one(signed):
    project = signed[0]
    files = sorted(Path(project.db).rglob("*"))
    with pytest.raises(TrustrecError, match="halfway"), project._database.open(write=True) as engine, engine.stage():
        engine.replace("_store.ratings", Query("some", "select 1 as user_key, 1 as item_key, 1 as rating"))
        engine.clear("_store.masks")
        engine.append("_store.edges", Query("failing", "select raise_error('halfway') as weight"))
    assert sorted(Path(project.db).rglob("*")) == files
    assert_same_rows(signed, "select (select count(*) from _store.masks) > 0, count(*) from ratings")


def test_of_two_writers_the_later_is_refused_and_leftovers_go(spark, tmp_path):
    first, second = (Trustrec(spark=spark, warehouse=tmp_path) for _ in range(2))
    with pytest.raises(TrustrecError, match="holds no trustrec data"):
        first.status()
    theirs, killed = tmp_path / "tables" / "my own files", tmp_path / "tables" / "masks-0-0123456789ab"
    for folder in (theirs, killed):
        folder.mkdir(parents=True)

    def write(engine, name):
        engine.append_records("_store.user_keys", [{"user_key": 0, "user_id": name}])

    with (
        pytest.raises(TrustrecError, match="Another command changed"),
        first._database.open(write=True, create=True) as slow,
        slow.stage(),
    ):
        write(slow, "slow")
        with second._database.open(write=True, create=True) as quick, quick.stage():
            write(quick, "quick")
    assert query(first, "select user_id from _store.user_keys") == [("quick",)]
    assert theirs.exists() and not killed.exists() and len(list(theirs.parent.iterdir())) == 2


def test_a_borrowed_session_is_left_as_it_was(spark, signed):
    signed[0].close()
    assert spark.catalog.listTables() == []
    assert spark.conf.get("spark.sql.constraintPropagation.enabled") == "true"
    assert_same_rows(signed, "select count(*) from runs")


def nodes(plan):
    yield plan
    for child in plan["children"]:
        yield from nodes(child)


def test_no_step_gathers_its_rows_in_one_partition(spark, signed):
    """On the plans of all that ran above. One partition may take one row from each of the others, or their top few."""
    ran = local_cluster.statements(spark)
    assert {
        "data/loading/new_keys",
        "networks/masks/positions",
        "evidence/plan/one_batch",
        "methods/predictions",
    } <= {s.template for s in ran}
    assert {task["executor"] for s in ran for tasks in s.stages.values() for task in tasks} == {"0", "1"}
    for statement in ran:
        for node in nodes(statement.plan):
            if "SinglePartition" in node["simpleString"] and node["nodeName"] == "Exchange":
                below = next(child for child in list(nodes(node))[1:] if "Codegen" not in child["nodeName"])
                assert re.match(r"\w*Aggregate\(keys?=\[\]|LocalLimit", below["simpleString"]), statement.template
    sliced = {
        (statement.template, relation)
        for statement in ran
        for node in nodes(statement.plan)
        for relation in re.findall(r"Exchange hashpartitioning\(.*_slice_of_([a-z_]+)_\d", node["simpleString"])
    }
    assert sliced >= {
        ("networks/masks/trust_level", "edges_by_target"),
        ("networks/masks/signed_level", "edges_by_target"),
        ("evidence/by_pair", "raters_by_item"),
        ("evidence/agreements", "raters_by_item"),
        ("evidence/known/track_records", "raters_by_item"),
        ("methods/predictions", "raters_by_item"),
        ("methods/filled", "links"),
    }


def test_the_pairs_of_one_busy_item_are_made_by_many_tasks(spark, signed, monkeypatch):
    monkeypatch.setattr(spreading, "SLICE_ROWS", 16)
    with signed[0]._database.open(write=True) as engine, stage(engine) as scope:
        one_item = "select user_key, 0 as item_key, user_key % 5e0 as rating from _store.user_keys where user_key < 400"
        busy = scope.table(Query("busy", one_item))
        context = Context(Known(scope, busy), Dataset.read(engine), NetworkTables(), EvidenceSettings())
        for batch in in_batches(context, Needs((Formula("sum(similarity)"),)), busy, "Scoring"):
            assert batch.pairs
    *_, last = (s for s in local_cluster.statements(spark) if s.template == "evidence/by_pair" and s.stages)
    written = [
        [local_cluster.metric(task, "Shuffle Write Metrics", "Shuffle Records Written") for task in tasks]
        for tasks in last.stages.values()
    ]
    pairs = max(written, key=sum)
    assert sum(pairs) == 400 * 399
    assert max(pairs) < sum(pairs) / 2


def test_filmtrust(spark, real_data, tmp_path, monkeypatch):
    monkeypatch.setattr(spreading, "SLICE_ROWS", SLICE_ROWS)
    files = real_data("filmtrust/ratings.txt"), real_data("filmtrust/trust.txt")
    projects = both(spark, tmp_path, *files, 2, "trust")
    assert_same_rows(projects, "select network, source_id, target_id, hops, weight from propagated")
    for split in ("loo", "kfold:2"):
        assert list(assert_same_run(projects, split=split).segment.unique()) == list(SEGMENTS)
