"""What a load stores, counts, keeps and refuses."""

import random
import statistics
import subprocess
import sys
from datetime import datetime

import pandas as pd
import pytest
from loading import (
    CLEAN_EDGES,
    CLEAN_RATINGS,
    INPUTS,
    fresh,
    load,
    refusal,
    select,
    stored_edges,
    stored_ratings,
    written,
)
from reference.data import by_first, by_second, resolve_edges, resolve_ratings, scale_of, step_of
from reference.segments import disagreement
from typer.testing import CliRunner

from trustrec import Trustrec
from trustrec.cli import app
from trustrec.db.templates import sql

RATINGS, TRUST = INPUTS / "ratings.csv", INPUTS / "trust.csv"


@pytest.fixture
def engine():
    return fresh()


def frame(rows, names="user item rating time"):
    return pd.DataFrame(rows, columns=names.split()[: len(rows[0])])


def edge_frame(rows):
    return frame(rows, "source target weight time")


def random_rows(draw, count, values, targets="u"):
    times = [None, *(datetime(2020, 1, day) for day in (1, 2, 3))]
    return [
        (f"u{draw.randrange(8)}", f"{targets}{draw.randrange(8)}", draw.choice(values), draw.choice(times))
        for _ in range(count)
    ]


def everything(engine):
    tables = select(engine, "select table_name from duckdb_tables() where schema_name = '_store'")
    indexes = select(engine, "select index_name from duckdb_indexes() order by all")
    return indexes, {name: select(engine, f"from _store.{name} order by all") for (name,) in tables}


@pytest.mark.parametrize("seed", range(6))
def test_random_data_is_stored_as_the_reference_resolves_it(engine, seed):
    draw = random.Random(seed)
    values = draw.choice([(1, 2, 3, 5), (0.5, 1, 4), (0.1, 0.2, 0.7), (0, 13.7, 100), (-2, 0, 1)])
    rated = random_rows(draw, 70, values, "i")
    stated, blocked = random_rows(draw, 50, (-4, -1, 0, 0.5, 2)), random_rows(draw, 10, (0, 1, 8))
    if seed % 2:
        load(engine, frame(rated[:30]), edge_frame(stated[:20]), edge_frame(blocked))
        load(engine, frame(rated[30:]), edge_frame(stated[20:]), append=True)
    else:
        load(engine, frame(rated), edge_frame(stated), edge_frame(blocked))

    ratings, edges = resolve_ratings(rated), resolve_edges(stated, blocked)
    scale = scale_of(ratings)
    step = step_of(ratings, scale)
    assert stored_ratings(engine) == sorted((*pair, value) for pair, value in ratings.items())
    assert stored_edges(engine) == sorted((*pair, weight) for pair, weight in edges.items())
    assert select(engine, "select scale_min, scale_max, scale_step from _store.dataset")[0] == pytest.approx(
        (*scale, step)
    )

    cut = datetime(2020, 1, 3)
    engine.define("early", sql("data/loading/resolved_edges", before=cut, keep_undated=True))
    early = "select s.user_id, t.user_id, weight from early, _store.user_keys s, _store.user_keys t"
    found = select(engine, f"{early} where source_key = s.user_key and target_key = t.user_key")
    assert {row[:2]: row[2] for row in found} == resolve_edges(stated, blocked, before=cut)

    items, users = by_second(ratings), by_first(ratings)
    assert {row[0] for row in select(engine, "from items")} == set(items)
    for item, *facts in select(engine, "from items"):
        own = list(items[item].values())
        spread = statistics.stdev(own) if len(own) > 1 else None
        expected = [len(own), statistics.mean(own), statistics.pstdev(own), spread, disagreement(own, scale, step)]
        assert facts == pytest.approx(expected, abs=1e-9)
    for user, *facts in select(engine, "from users"):
        own = list(users.get(user, {}).values())
        degrees = [
            sum(pair[end] == user and sign * weight > 0 for pair, weight in edges.items())
            for end in (0, 1)
            for sign in (1, -1)
        ]
        spread = statistics.stdev(own) if len(own) > 1 else None
        assert facts == pytest.approx([len(own), statistics.mean(own) if own else None, spread, *degrees], abs=1e-9)


def test_repeats_far_apart_in_a_large_file_keep_the_last(engine, tmp_path):
    lines = (f"{number % 126_000},item-{number % 3},{number // 126_000}\n" for number in range(252_000))
    summary = load(engine, written(tmp_path, "".join(lines)))
    assert summary.rating_counts.repeats == 126_000
    assert select(engine, "select count(*), min(rating) from ratings") == [(126_000, 1)]


@pytest.mark.parametrize(
    ("values", "options", "scale"),
    [
        ((0, 0.25, 0.875, 1), {}, (0, 1, 0.125)),
        ((1, 5), {}, (1, 5, 1)),
        ((0, 2, 5), {}, (0, 5, 1.25)),
        (range(21), {}, (0, 20, 1)),
        (range(22), {}, (0, 21, 5.25)),
        ((0.1, 0.3, 0.1 + 0.2, 0.4), {}, (0.1, 0.4, 0.1)),
        ((0, 1 / 3, 1), {}, (0, 1, 1 / 3)),
        ((3,), {}, (3, 3, 0)),
        ((2, 4), {"scale": "1:5"}, (1, 5, 1)),
        ((2, 4), {"scale": (-10, 10), "step": 0.1}, (-10, 10, 0.1)),
    ],
)
def test_scale_and_step(engine, values, options, scale):
    data = load(engine, frame([(f"u{n}", "x", value) for n, value in enumerate(values)]), **options).dataset
    assert (data.scale_min, data.scale_max, data.scale_step) == pytest.approx(scale)
    assert 0 <= select(engine, "select disagreement from items")[0][0] < 1


def test_the_summary_says_what_was_read_and_dropped(engine, tmp_path):
    trust = written(tmp_path, "ann bo 1\nann bo 4\nann ann 9\nbo 7 0\nann 007 2\n7 bo -2\n")
    text = str(load(engine, INPUTS / "same_repeated.csv", trust, INPUTS / "blocks.csv"))
    for part in (
        "user = 'user', item = 'item', rating = 'rating'",
        "source = column 1, target = column 2, weight = column 3",
        "9 ratings by 5 users of 3 items, on a scale of 1 to 5 in steps of 0.5.\n  dropped 1 repeat",
        "1 trust and 2 distrust edges",
        "dropped 1 repeat (the latest is kept), 1 self-edge, 1 zero weight",
        "1 overlap",
        "weights divided by 4",
    ):
        assert part in text


def test_ids_that_look_alike_stay_apart_and_are_pointed_out(engine):
    summary = load(engine, frame([("Ann", "12", 1), ("ann", "12.0", 2)]))
    assert summary.dataset.ratings == 2
    assert "users 'Ann' and 'ann'" in str(summary) and "items '12' and '12.0'" in str(summary)
    assert "look alike" not in str(load(engine, frame([("Ann", "12", 1), ("Bo", "12", 2)])))


def test_each_list_is_replaced_alone(engine):
    load(engine, RATINGS, INPUTS / "follows.csv", generated=True)
    load(engine, distrust=INPUTS / "blocks.csv")
    assert (stored_ratings(engine), stored_edges(engine)) == (sorted(CLEAN_RATINGS), sorted(CLEAN_EDGES))
    summary = load(engine, trust=edge_frame([("bo", "ann")]))
    assert stored_edges(engine) == [("ann", "007", -1), ("bo", "ann", 1)]
    assert "Kept the 9 ratings" in str(summary) and "Kept the distrust list" in str(summary)
    assert summary.dataset.generated
    assert not load(engine, frame([("ann", "oat", 1)])).dataset.generated
    assert select(engine, "select user_id from users order by all") == [("007",), ("ann",), ("bo",)]
    assert select(engine, "select item_id from items") == [("oat",)]
    keys = select(engine, "select item_id, item_key from _store.item_keys order by item_key")
    assert keys == [("jam", 0), ("rye", 1), ("tea", 2), ("oat", 3)]


def test_a_given_scale_holds_for_appended_rows(engine):
    load(engine, RATINGS, scale="0:5")
    assert "outside the scale 0 to 5" in refusal(load, engine, frame([("cy", "oat", 6)]), append=True)
    assert "loaded earlier" in refusal(load, engine, frame([("cy", "oat", 2)]), append=True, scale="1:3")
    assert load(engine, frame([("cy", "oat", 2)]), append=True).dataset.scale_min == 0
    assert load(engine, RATINGS).dataset.scale_min == 1


def test_fingerprints_follow_the_content_alone(engine):
    def prints(ratings=CLEAN_RATINGS, edges=CLEAN_EDGES, on=engine, **options):
        data = load(on, frame(ratings), edge_frame(edges), **options).dataset
        return data.ratings_fingerprint, data.edges_fingerprint

    early, late = datetime(2020, 1, 1), datetime(2021, 1, 1)
    swapped = [("ann", "tea", 2), ("ann", "jam", 4.5), *CLEAN_RATINGS[2:]]
    others = [
        prints([("zz", "zz", 1)], [("zz", "b", 1, late)]),
        prints(swapped, [("zz", "b", 1, late), ("zz", "b", -1, early)], allow_unrelated=True),
        prints([(*row, early) for row in CLEAN_RATINGS], [(b, a, weight) for a, b, weight in CLEAN_EDGES]),
        prints(edges=CLEAN_EDGES[1:], scale="0:5"),
        prints(CLEAN_RATINGS[::-1], CLEAN_EDGES[::-1]),
    ]
    assert others[-1] == prints(on=fresh())
    assert len({fingerprint for pair in others for fingerprint in pair}) == 10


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
        ({"ratings": other[:1]}, "the trust list loaded earlier"),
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


@pytest.mark.parametrize(
    ("name", "content"), [("value", "bo,jam,n/a"), ("short_row", "bo,jam"), ("not_finite", "bo,jam,inf")]
)
def test_skipped_rows_can_be_queried(engine, name, content):
    path = INPUTS / f"bad_{name}.csv"
    assert load(engine, path, skip_bad_rows=True).dataset.ratings == 8
    assert select(engine, "select list, source, line, content from rejected_rows") == [
        ("ratings", str(path), 5, content)
    ]


def test_hostile_ids_come_back_as_typed(engine):
    load(engine, INPUTS / "hostile_ids.csv")
    typed = [line.split(",") for line in (INPUTS / "hostile_ids.csv").read_text().splitlines()[1:]]
    assert stored_ratings(engine) == sorted((user, item, float(rating)) for user, item, rating in typed)


def test_extended_epinions(engine, tmp_path):
    ratings = INPUTS / "extended_rating.txt"
    text = str(load(engine, ratings, INPUTS / "extended_user_rating.txt", layout="epinions-extended"))
    assert select(engine, "select * exclude (events) from ratings where user_id = '200012'") == [
        ("200012", "9000000001", 5, datetime(2001, 2, 3))
    ]
    assert stored_edges(engine) == [("5000000011", "200012", 1), ("5000000011", "200013", -1)]
    assert "Loaded 4 ratings" in text and "1 rating of 6 as 5" in text and "line 5" in text
    broken_inside = written(tmp_path, ratings.read_text() + "\n" + ratings.read_text().splitlines()[0])
    assert "line 5" in refusal(load, engine, broken_inside, layout="epinions-extended")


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

    ways_to_start = (
        CliRunner()
        .invoke(
            app,
            [
                "load",
            ],
        )
        .stdout
    )
    assert all(command in ways_to_start for command in ("load --ratings", "fetch", "demo"))
    refused = run("--ratings", INPUTS / "bad_value.csv")
    assert refused.returncode == 1 and "line 5" in refused.stderr and "Traceback" not in refused.stderr
    assert list(tmp_path.iterdir()) == []
    done = run("--ratings", RATINGS, "--trust", TRUST)
    assert "3 trust and 1 distrust edges" in done.stdout
    assert "pandas" not in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["new.duckdb"]


def test_zero_is_a_rating_and_two_columns_are_trust(engine):
    data = load(engine, INPUTS / "zero_scale.csv", INPUTS / "trust_two_columns.txt").dataset
    assert (data.scale_min, data.scale_max) == (0, 1)
    assert stored_ratings(engine) == sorted((user, item, (rating - 1) / 4) for user, item, rating in CLEAN_RATINGS)
    assert stored_edges(engine) == [edge for edge in sorted(CLEAN_EDGES) if edge[2] > 0]


@pytest.mark.parametrize(
    ("folder", "ratings", "trust", "options", "counts"),
    [
        ("filmtrust", "ratings.txt", "trust.txt", {}, (35_494, 1_853, 0)),
        ("epinions", "ratings_data.txt.bz2", "trust_data.txt.bz2", {}, (664_824, 487_183 - 181, 0)),
        ("epinions-signed", "ratings.csv.gz", "soc-sign-epinions.txt.gz", {}, (422_145, 717_129, 123_670)),
        ("bitcoin-otc", None, "soc-sign-bitcoinotc.csv.gz", {}, (0, 32_029, 3_563)),
        (
            "ciao",
            "ciao.zip",
            "ciao.zip",
            {"ratings_from": "rating.mat", "trust_from": "trustnetwork.mat", "ratings_columns": "1,2,4"},
            (284_086 - 1_436, 111_781, 0),
        ),
    ],
)
def test_public_sets_load_as_published(engine, real_data, folder, ratings, trust, options, counts):
    data = load(engine, ratings and real_data(folder, ratings), real_data(folder, trust), **options).dataset
    assert (data.ratings, data.trust_edges, data.distrust_edges) == counts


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


def test_the_summary_shows_doubtful_ids(engine, tmp_path):
    summary = str(load(engine, written(tmp_path, "Иван;7;4\nNULL;7;2\n".encode("cp1251"))))
    assert "if 'Èâàí' is garbled, load again with --encoding" in summary
    assert "NULL or NA counts as an id in 1 row" in summary
