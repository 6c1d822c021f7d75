"""A wrong method or option gets one message with the cause and the fix, and changes nothing."""

import subprocess
import sys

import pytest
from random_data import loaded, random_edges, random_ratings, snapshot

from trustrec import Trustrec, TrustrecError

RATINGS, EDGES = random_ratings(0), random_edges(0)

pytestmark = pytest.mark.usefixtures("flags")


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("refusals") / "data.duckdb"
    with loaded(RATINGS, EDGES, db=path) as project:
        project.predict("trust_cf@trust", segment="all")
    return path


@pytest.fixture(scope="module")
def project():
    """After all the refusals it holds what it held before, and still works."""
    with loaded(RATINGS, EDGES) as project:
        project.predict("trust_cf@trust", segment="all")
        before = snapshot(project)
        yield project
        assert snapshot(project) == before
        assert list(project.predict("split_cf@signed", split="kfold:2", segment="all").run_id) == [2]


def command(*arguments, folder=None):
    arguments = [sys.executable, "-m", "trustrec", *map(str, arguments)]
    return subprocess.run(arguments, capture_output=True, text=True, cwd=folder, check=False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": "trsut_cf@trust"}, "Unknown method 'trsut_cf'. Did you mean 'trust_cf'?"),
        ({"methods": "cf,trust_cf@singed"}, "Unknown network 'singed'. Did you mean 'signed'?"),
        ({"methods": "trust_cf@"}, "Unknown network ''"),
        ({"methods": "trust_cf"}, "needs a network: write trust_cf@direct"),
        ({"methods": "cf@trust"}, "write it without @trust"),
        ({"methods": "blend"}, "cannot run under leave-one-out. Add --split kfold:5"),
        ({"fallback": "item_maen"}, "Did you mean 'item_mean'?"),
        ({"segment": "cold_user"}, "Did you mean 'cold_users'?"),
        ({"segment": "absent.sql"}, "absent.sql: No such file"),
        ({"split": "kfld:5"}, "Did you mean 'kfold:5'?"),
        ({"split": 0.2}, "Unknown split '0.2'"),
        ({"split": "kfold:1"}, "2 to 100 folds"),
        ({"split": "kfold:2.5"}, "like kfold:5"),
        ({"split": "holdout:20"}, "between 0 and 1"),
        ({"split": "holdout:nan"}, "between 0 and 1"),
        ({"split": "holdout:1e-9"}, "hides 0 of"),
        ({"split": "loo:3"}, "Write it like loo"),
        ({"split": "time:31/01/2003"}, "year-month-day"),
        ({"split": "time:0001-01-01T00:00+05:00"}, "year-month-day"),
        ({"split": "time:2003-01-31"}, "needs ratings with times"),
        ({"split": "loo", "test": "test.csv"}, "--test or --split, not both"),
        ({"test": "absent.csv"}, "absent.csv"),
        ({"imports": {"cf": "theirs.csv"}}, "a name of its own"),
        ({"imports": {"a,b": "theirs.csv"}}, "a name of its own"),
        ({"seed": -1}, "--seed must be a whole number"),
        ({"horizon": "1,two"}, "--horizon must be a whole number from 1 to 10,000, not 'two'"),
        ({"horizon": 0}, "--horizon must be a whole number"),
        ({"horizon": 10**400}, "--horizon must be a whole number"),
        ({"decay": "liner"}, "Did you mean 'linear'?"),
        ({"conflicts": "near"}, "Did you mean 'nearest'?"),
        ({"centre": "corated"}, "Did you mean 'co-rated'?"),
        ({"center": "overall"}, "Did you mean 'centre'?"),
        ({"threshold": 2}, "--threshold must be a number from 0 to 1"),
        ({"threshold": "0.5; select 1"}, "--threshold must be a number"),
        ({"epsilon": float("inf")}, "--epsilon must be a number"),
        ({"min_ratings": 2.5}, "--min-ratings must be a whole number"),
        ({"min_ratings": 10**30}, "--min-ratings must be a whole number"),
        ({"top_connected": 0}, "--top-connected must be a whole number"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_predict_refuses(project, options, message):
    with pytest.raises(TrustrecError) as refusal:
        project.predict(**{"methods": "trust_cf@signed"} | options)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"networks": "trust,moletrsut"}, "Did you mean 'moletrust'?"),
        ({"networks": ""}, "--networks is empty"),
        ({"horizon": 10_001}, "from 1 to 10,000"),
        ({"horizon": 1.5}, "whole number"),
        ({"decay_rate": 1.5}, "--decay-rate must be a number"),
        ({"mole_threshold": -1}, "--mole-threshold must be a number"),
        ({"threshold": 0.5}, "Unknown setting 'threshold'"),
    ],
    ids=str,
)
def test_propagate_refuses(project, options, message):
    with pytest.raises(TrustrecError) as refusal:
        project.propagate(**options)
    assert message in str(refusal.value)


def test_test_ratings_off_the_scale_are_refused(project, tmp_path):
    (tmp_path / "test.csv").write_text("user,item,rating\nstranger,i1,3\nu1,i1,6\n")
    with pytest.raises(TrustrecError, match="from 3 to 6, outside the loaded scale of 1 to 5"):
        project.predict("cf", test=tmp_path / "test.csv")


def test_dropping_an_unknown_run_drops_none(project):
    with pytest.raises(TrustrecError, match="There is no run 7"):
        project.drop_runs([1, 7])


def test_what_needs_missing_data_says_how_to_load_it():
    without_edges = loaded(RATINGS)
    with pytest.raises(TrustrecError, match=r"trust_cf@direct needs edges.*trustrec load --trust"):
        without_edges.predict("cf,trust_cf@direct")
    with pytest.raises(TrustrecError, match=r"needs edges.*trustrec load --trust"):
        without_edges.propagate()
    with pytest.raises(TrustrecError, match=r"No ratings.*trustrec load --ratings"):
        loaded(edges=EDGES).predict()


@pytest.mark.parametrize("call", ["status", "runs", "propagate", "predict", "sql select 1"])
def test_only_load_creates_a_database(tmp_path, call):
    name, *arguments = call.split(maxsplit=1)
    with pytest.raises(TrustrecError, match="There is no database"):
        getattr(Trustrec(tmp_path / "absent.duckdb"), name)(*arguments)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("predict --methods cf,trust_cf@singed", "Did you mean 'signed'?"),
        ("predict --methods cf --import theirs.csv", "--import NAME=FILE"),
        ("predict --methods trust_cf@signed --split holdout:1e-9", "hides 0 of"),
        ("propagate --decay exponental", "Did you mean 'exponential'?"),
        ("propagate --horizn 3", "--horizon"),
    ],
)
def test_the_command_prints_one_message_and_leaves_the_file_alone(database, arguments, message):
    before = database.read_bytes()
    done = command(*arguments.split(), "--db", database)
    assert done.returncode != 0
    assert (done.stdout, done.stderr.count("Error"), "Traceback" in done.stderr) == ("", 1, False)
    assert message in done.stderr
    assert database.read_bytes() == before
    assert list(database.parent.iterdir()) == [database]


def test_listing_the_methods_needs_no_database(tmp_path):
    done = command("methods", "--db", "absent.duckdb", folder=tmp_path)
    assert (done.returncode, "trust_cf" in done.stdout, list(tmp_path.iterdir())) == (0, True, [])
