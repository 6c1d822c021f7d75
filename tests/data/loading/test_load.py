"""What a load keeps, replaces and refuses."""

import subprocess
import sys

from click.testing import CliRunner
from loading import (
    CLEAN_EDGES,
    CLEAN_RATINGS,
    INPUTS,
    edge_frame,
    frame,
    fresh,
    load,
    refusal,
    select,
    stored_edges,
    stored_ratings,
    written,
)

from trustrec import Trustrec
from trustrec.cli import app

RATINGS, TRUST = INPUTS / "ratings.csv", INPUTS / "trust.csv"


def everything(engine):
    tables = select(engine, "select table_name from duckdb_tables() where schema_name = '_store'")
    indexes = select(engine, "select index_name from duckdb_indexes() order by all")
    return indexes, {name: select(engine, f"from _store.{name} order by all") for (name,) in tables}


def test_each_list_is_replaced_alone(engine):
    load(engine, RATINGS, INPUTS / "follows.csv", generated=True)
    load(engine, distrust=INPUTS / "blocks.csv")
    assert (stored_ratings(engine), stored_edges(engine)) == (sorted(CLEAN_RATINGS), sorted(CLEAN_EDGES))
    summary = load(engine, trust=edge_frame([("bo", "ann")]))
    assert stored_edges(engine) == [("ann", "007", -1), ("bo", "ann", 1)]
    assert "Kept the 9 ratings" in str(summary) and "Kept the distrust loaded earlier" in str(summary)
    assert summary.dataset.generated
    assert not load(engine, frame([("ann", "oat", 1)])).dataset.generated
    assert select(engine, "select user_id from users order by all") == [("007",), ("ann",), ("bo",)]
    assert select(engine, "select item_id from items") == [("oat",)]
    keys = select(engine, "select item_id, item_key from _store.item_keys order by item_key")
    assert keys == [("jam", 0), ("rye", 1), ("tea", 2), ("oat", 3)]


def test_loading_again_keeps_runs_and_the_users_own_relations():
    with Trustrec(":memory:") as project:
        project.load(RATINGS, TRUST)
        project.predict("trust_mean@trust")
        project.sql("create view mine as select count(*) from ratings; create table notes as select 1", write=True)
        predictions = project.sql("from predictions order by all")
        assert "networks" not in str(project.load(INPUTS / "same_title.csv", INPUTS / "trust_words.csv"))
        assert len(project.sql("from propagated")) > 0

        summary = project.load(frame([("0", "0", 1)]), edge_frame([("0", "1")]))
        assert "networks were removed" in str(summary)
        assert len(project.sql("from propagated")) == 0
        assert project.sql("from predictions order by all").equals(predictions)
        assert project.sql("from mine, notes").to_numpy().tolist() == [[1, 1]]


def test_refusals_leave_the_database_as_it_was(engine):
    load(engine, RATINGS, TRUST)
    before = everything(engine)
    other = frame([("cy", "oat", 1), ("ann", "oat", 2)])
    for given, cause in (
        ({"ratings": INPUTS / "bad_value.csv"}, "bad_value.csv, line 5: the rating 'n/a'"),
        ({"ratings": other, "trust": INPUTS / "bad_empty_trust.csv"}, "holds no edges"),
        ({"ratings": other, "trust": INPUTS / "bad_unrelated_trust.csv"}, "ids probably do not match"),
        ({"distrust": edge_frame([("u1", "u2")])}, "ids probably do not match"),
        ({"ratings": other[:1]}, "the trust loaded earlier"),
        ({"ratings": RATINGS, "scale": "2:5"}, "line 5: the rating '1' is outside the scale 2 to 5"),
        ({"ratings": INPUTS / "extended_rating.txt"}, "--layout epinions-extended"),
        ({"ratings": RATINGS, "layout": "epinions"}, "Did you mean 'epinions-extended'"),
        ({"ratings": RATINGS, "scale": "5:1"}, "as in 1:5"),
        ({"ratings": RATINGS, "step": 0}, "positive"),
        ({"ratings": RATINGS, "step": 9}, "more than the scale"),
        ({"ratings": RATINGS, "encoding": "utf9"}, "Did you mean 'utf-8'"),
        ({"ratings": RATINGS, "separator": "coma"}, "Did you mean 'comma'"),
        ({"ratings": RATINGS, "time_format": "dd/mm/yyyy"}, "strptime"),
        ({"trust": TRUST, "scale": "1:5"}, "goes with --ratings"),
        ({}, "nothing to load"),
    ):
        assert cause in refusal(load, engine, **given)
    assert everything(engine) == before


def test_hostile_ids_come_back_as_typed(engine):
    load(engine, INPUTS / "hostile_ids.csv")
    typed = [line.split(",") for line in (INPUTS / "hostile_ids.csv").read_text().splitlines()[1:]]
    assert stored_ratings(engine) == sorted((user, item, float(rating)) for user, item, rating in typed)


def test_look_ups_use_the_indexes(engine):
    rows = frame([(f"u{n % 5000}", f"u{n % 5003}", 1 + n % 5) for n in range(20_000)])
    load(engine, rows, rows.set_axis(["source", "target", "weight"], axis=1))
    for look_up in (
        "_store.user_keys where user_id = 'u7'",
        "_store.item_keys where item_id = 'u7'",
        "_store.ratings where user_key = 7",
        "_store.edges where source_key = 7",
        "_store.edges where target_key = 7",
        "ratings where user_id = 'u7'",
    ):
        assert "Index Scan" in select(engine, f"explain analyze from {look_up}")[0][1], look_up


def test_the_command_starts_light_and_leaves_no_file_when_refused(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-X", "importtime", "-m", "trustrec", "load", "--db", "new.duckdb", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    ways_to_start = CliRunner().invoke(app, ["load"]).stdout
    assert all(command in ways_to_start for command in ("load --ratings", "fetch", "demo"))
    refused = run("--ratings", INPUTS / "bad_value.csv")
    assert refused.returncode == 1 and "line 5" in refused.stderr and "Traceback" not in refused.stderr
    assert list(tmp_path.iterdir()) == []
    done = run("--ratings", RATINGS, "--trust", TRUST)
    assert "3 trust and 1 distrust edges" in done.stdout
    assert "pandas" not in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["new.duckdb"]


def test_a_csv_export_loads_with_the_same_ids(tmp_path):
    ratings = [("=1+1", "-x", 4), ("'=1+1", "-1", 2), ("@ann", "'tis", 3)]
    edges = [("=1+1", "@ann", 1), ("'=1+1", "@ann", -1)]
    typed = written(tmp_path, "".join(f"{user},{item},{rating}\n" for user, item, rating in ratings))
    with Trustrec(":memory:") as project:
        project.load(typed, edge_frame(edges))
        project.export("ratings", tmp_path / "ratings.csv")
        project.export("edges", tmp_path / "edges.csv")
    engine = fresh()
    assert "export off 4 ids" in str(load(engine, tmp_path / "ratings.csv", tmp_path / "edges.csv"))
    assert (stored_ratings(engine), stored_edges(engine)) == (sorted(ratings), sorted(edges))


def test_several_tables_combine_with_options_for_all_or_for_each(engine, tmp_path):
    first, second = written(tmp_path, "x,ann,2\ny,ann,3\n", "a.csv"), written(tmp_path, "x,ann,5\n", "b.csv")
    load(engine, [first, second], ratings_columns="2,1,3")
    assert stored_ratings(engine) == [("ann", "x", 5), ("ann", "y", 3)]
    blocks = [INPUTS / "blocks.csv", edge_frame([("bo", "7")])]
    data = load(engine, [first, RATINGS], distrust=blocks, ratings_columns=["2,1,3", None]).dataset
    assert (data.ratings, data.distrust_edges) == (11, 2)
    assert "once for each" in refusal(load, engine, [first, second, RATINGS], ratings_columns=["2,1,3", "2,1,3"])


def test_the_command_combines_repeated_options(tmp_path):
    mutes = written(tmp_path, "source,target\nbo,7\n")
    arguments = ["--distrust", INPUTS / "blocks.csv", "--distrust", mutes, "--db", ":memory:"]
    assert "0 trust and 2 distrust edges" in CliRunner().invoke(app, ["load", *map(str, arguments)]).stdout


def test_a_header_without_rows_is_empty_unless_it_would_replace_blocks(engine, tmp_path):
    no_blocks, no_ratings = INPUTS / "no_blocks.csv", written(tmp_path, "user,item,rating\n")
    assert load(engine, no_ratings, distrust=no_blocks, append=True).dataset.ratings == 0
    assert load(engine, RATINGS, INPUTS / "follows.csv", no_blocks).dataset.distrust_edges == 0
    before = load(engine, distrust=INPUTS / "blocks.csv").dataset
    assert load(engine, no_ratings, INPUTS / "bad_empty_trust.csv", no_blocks, append=True).dataset == before
    assert "would replace the 1 row of distrust" in refusal(load, engine, distrust=no_blocks)
    assert "holds no ratings" in refusal(load, engine, no_ratings)


def test_the_paths_of_the_current_data_are_recorded(engine):
    def recorded():
        return select(engine, "select input, parse_filename(path) from _store.loaded_files order by all")

    load(engine, RATINGS, TRUST)
    load(engine, trust=INPUTS / "follows.csv", append=True)
    assert recorded() == [("ratings", "ratings.csv"), ("trust", "follows.csv"), ("trust", "trust.csv")]
    load(engine, events=frame([("ann", "x")]), trust=TRUST)
    assert recorded() == [("trust", "trust.csv")]
