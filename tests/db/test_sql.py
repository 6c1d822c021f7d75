"""Ad-hoc SQL, the shell, the worked queries, and a method as one query."""

import re
import subprocess
import sys
from contextlib import closing

import duckdb
import pytest
import reference
from click.testing import CliRunner
from manual import section
from random_data import assert_same, expected_predictions, keyed, loaded, query, random_edges, random_ratings

from trustrec import Trustrec, TrustrecError
from trustrec.cli import app
from trustrec.data.generate import generate
from trustrec.db.storage import open_database

RATINGS, EDGES = random_ratings(3), random_edges(3, edges=140)
WORKED = dict(
    re.findall(r"^### (.*?)\n.*?```sql\n(.*?)```", section("sql", "Worked queries"), re.DOTALL | re.MULTILINE)
)


SENSIBLE = {
    "What a column means": lambda rows: "mae" in set(rows.column_name) and rows.comment.notna().all(),
    "The most distrusted users": lambda rows: (
        rows.distrusted_by.is_monotonic_decreasing and min(rows.distrusted_by) > 1
    ),
    "The most controversial items": lambda rows: min(rows.disagreement) > 0.3 and min(rows.ratings) >= 20,
    "Whether people rate like those they trust": lambda rows: rows.set_index("stated").gap.idxmin() == "trust",
    "How far one user reaches": lambda rows: set(rows.network[rows.distrusted > 0]) == {"signed"},
    "Whom that user loses to a conflict": lambda rows: rows.source_id.nunique() == 1,
    "Where distrust changed a prediction": lambda rows: min(abs(rows.trust_only - rows.with_distrust)) > 0.5,
    "Coverage by number of trust edges": lambda rows: 0 < rows.coverage.iloc[0] < rows.coverage.iloc[-1] <= 1,
    "Two methods on the ratings that both predict": lambda rows: rows.ratings[0] > 1000 and 0 < rows.mae_of_cf[0] < 2,
    "The best method for each segment": lambda rows: rows.segment.is_unique and "cold_users" in set(rows.segment),
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo's data, with just the methods that the page names."""
    with closing(open_database(":memory:", write=True)) as engine:
        files = generate(engine, tmp_path_factory.mktemp("demo"), users=2000, seed=0)
    with Trustrec(":memory:") as project:
        project.load(*files)
        project.predict("item_mean,cf,trust_cf@direct,trust_cf@trust,trust_cf@signed")
        project.predict("item_mean", split="holdout:0.2")  # as the study that ends the demo does
        yield project


@pytest.mark.parametrize("title", WORKED | SENSIBLE)
def test_the_worked_queries(demo, title):
    rows = demo.sql(WORKED[title])
    assert len(rows)
    assert SENSIBLE[title](rows), rows


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("sql") / "it's data.duckdb"
    with loaded(RATINGS, EDGES, db=path) as project:
        project.propagate(3, "trust,moletrust")
    return path


def printed(database, *arguments):
    return CliRunner().invoke(app, [*arguments, "--db", str(database)], catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("statement", "shown"),
    [
        ("describe ratings", "rated_at"),
        ("summarize ratings", "null_percentage"),
        ("show tables", "propagated"),
        ("pivot ratings on rating using count(*) group by item_id;", "5.0"),
        ("pragma table_info('edges')", "source_id"),
        ("explain select * from ratings", "\n│"),
        ("select timestamptz '2020-06-15 12:00+02'", "2020-06-1"),
        ("select ['a', null], {'b': 1.5}", '["a", null]'),
        ("select 2003, 1234567890.125::double", "2003  "),
    ],
)
def test_everyday_statements(database, statement, shown):
    assert shown in printed(database, "sql", statement)


@pytest.mark.parametrize(
    "statement",
    [
        "delete from _store.ratings",
        "select 1; drop view ratings",
        "with gone as (delete from _store.ratings returning *) select * from gone",
        "explain analyze delete from _store.ratings",
        "create table wide as pivot ratings on rating",
    ],
)
def test_nothing_is_written_without_asking(statement, flags):
    with loaded({("a", "x"): 1}) as project:
        with pytest.raises(TrustrecError, match="add --write"):
            project.sql(statement)
        assert query(project, "select count(*) from ratings where user_id = $id", id="a") == [(1,)]
        project.sql(statement, write=True)


@pytest.mark.parametrize(
    ("statement", "message"), [("selec 1", "syntax error"), ("from rating", "ratings"), (";", "empty")]
)
def test_a_bad_query_is_one_error(database, statement, message):
    with pytest.raises(TrustrecError, match=message):
        printed(database, "sql", statement)


def command(database, *arguments):
    return [sys.executable, "-m", "trustrec", "sql", "--db", str(database), *arguments]


def test_the_shell_is_read_only_unless_asked(tmp_path):
    path = tmp_path / "data.duckdb"
    loaded(RATINGS, db=path).close()

    def shell(*arguments):
        script = "create table notes as select 1; select count(*) as n from ratings;"
        return subprocess.run(
            command(path, "--format", "csv", *arguments), input=script, capture_output=True, text=True
        )

    refused, allowed = shell(), shell("--write")
    assert (refused.returncode, "read-only" in refused.stderr) == (1, True)
    assert (allowed.returncode, allowed.stdout.split()) == (0, ["n", str(len(RATINGS))])


def test_the_shell_spills_beside_the_database(database):
    script = "create temp table many as select random() from range(6000000); select count(*) as n from many;"
    arguments = command(database, "--format", "csv", "--memory", "30MB", "--threads", "1")
    done = subprocess.run(arguments, input=script, capture_output=True, text=True)
    assert done.stdout.split() == ["n", "6000000"]
    assert list(database.parent.iterdir()) == [database]


@pytest.mark.parametrize("write", [False, True])
def test_the_shell_makes_no_database(tmp_path, write):
    with pytest.raises(TrustrecError, match="no database"):
        Trustrec(tmp_path / "missing.duckdb").shell(write=write)
    assert not list(tmp_path.iterdir())


def test_a_closed_pipe_ends_quietly(database):
    arguments = command(database, "from range(10000000)", "--format", "csv")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"range\n"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        ("global_mean", {}),
        ("cf", {"centre": "overall"}),
        ("profile_trust_cf", {}),
        ("split_cf@signed", {"conflicts": "nearest"}),
        ("trust_cf@trust", {"horizon": 2, "threshold": 0.5}),
        *((f"nearest_mean@{network}", {}) for network in reference.NETWORKS),
    ],
)
def test_a_method_as_one_query_in_a_plain_client(database, method, settings):
    """The networks trust and moletrust are stored at horizon 3. The others are part of the query."""
    options = [f"--{name}={value}" for name, value in settings.items()]
    text = printed(database, "methods", method, "--sql", *options)
    with duckdb.connect(database, read_only=True) as client:
        found = keyed([(method, *row) for row in client.execute(text).fetchall()], 3)
    assert_same(found, expected_predictions([method], RATINGS, EDGES, **{"horizon": 3} | settings))


def test_that_query_runs_as_it_is(database):
    text = printed(database, "methods", "trust_cf", "--sql")
    header, *rows = printed(database, "sql", text, "--format", "csv").splitlines()
    assert (header, len(rows)) == ("user_id,item_id,rating,prediction", len(RATINGS))


def test_methods_need_no_database(tmp_path):
    listed = printed(tmp_path / "missing.duckdb", "methods")
    assert all(name in listed for name in (*reference.PREDICTORS, "blend", "popular"))
    assert "Nalluri eq. 4" in printed(tmp_path / "missing.duckdb", "methods", "split_cf@signed")
    with pytest.raises(TrustrecError, match="Did you mean 'split_cf'"):
        printed(tmp_path / "missing.duckdb", "methods", "splitcf")
