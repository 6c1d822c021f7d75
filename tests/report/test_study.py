"""The verdicts against their literal reading, and on generated data whose truth is known."""

import json
import random
import re
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner
from random_data import loaded, query, random_edges, random_ratings
from reference import verdicts as reference
from test_report import headlines, sections, words

from trustrec import Trustrec, TrustrecError
from trustrec.cli import app
from trustrec.report import study
from trustrec.report.answers import Answer, Jackknife
from trustrec.report.verdicts import Case, judge

generated = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "simulation.py"))["generated"]
VERDICTS = {"cannot tell", "mixed", "hurts", "helps", "degrees only", "gain, cause unclear", "no clear effect"}


@pytest.fixture
def quick(monkeypatch):
    """Lists by a ranker that needs no fit."""
    monkeypatch.setitem(study.METHODS, "lists", ("popular@direct", ("ndcg",)))


def test_the_verdicts_follow_the_table():
    draw, seen = random.Random(0), set()

    def drawn(metric, units):
        error = draw.choice((0.1, 0.5, 1))
        test = Jackknife(units=units, difference=draw.gauss(0.5, 2), standard_error=error, freedom=30)
        return Answer(None, "all", metric, test, None)

    def plain(one):
        return one and (one.improvement, one.improvement + one.margin, one.p_value)

    for _ in range(400):
        cases = []
        for _ in range(draw.randint(1, 12)):
            metric, units = draw.choice(("rmse", "ndcg")), draw.choice((9, 10, 50, 50))
            gain = drawn(metric, units)
            gain.second = drawn("mae", units) if metric == "rmse" else None
            cases.append(Case("", "", gain, [drawn(metric, units) for _ in range(draw.choice((0, 3, 3)))]))
        judge(cases)
        given = [(c.gain.users, plain(c.gain), plain(c.gain.second), list(map(plain, c.leads))) for c in cases]
        expected = reference.verdicts(
            {n: dict(zip(("units", "gain", "mae", "leads"), one, strict=True)) for n, one in enumerate(given)}
        )
        assert [case.verdict for case in cases] == list(expected.values())
        seen.update(expected.values())
    assert seen == VERDICTS


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    with Trustrec(":memory:", threads=1) as project:
        project.load(*generated("planted", 0), scale="1:5")
        found = project.study(folder / "report.html", task="ratings", split="holdout:0.3")
        yield project, found.set_index(["question", "segment"]), (folder / "report.html").read_text(encoding="utf-8")


def test_a_planted_effect_helps_and_rests_on_the_right_runs(planted):
    project, found, _ = planted
    runs = {row[0]: row[1:] for row in query(project, "select run_id, control, shuffle from runs")}
    squares = "select user_id, item_id, prediction - rating from predictions where run_id = $run and method = $method"
    for question, sides, shuffle, without in (
        ("trust", ("trust-only", None), "rewired", "blend"),
        ("distrust", (None, "trust-only"), "rewired-distrust", "blend@signed"),
    ):
        row = found.loc[question, "all"]
        assert row.verdict == "helps"
        assert (runs[row.run_id][0], runs[row.without_run][0]) == sides
        shuffled = [int(run) for run in row.runs.split(",")][2:]
        assert [runs[run] for run in shuffled] == [(shuffle, 1), (shuffle, 2), (shuffle, 3)]
        a, b = (
            {error[:2]: abs(error[2]) for error in query(project, squares, run=run, method=method)}
            for run, method in ((row.run_id, "blend@signed"), (row.without_run, without))
        )
        test = reference.paired_test({pair: (1, a[pair], b[pair]) for pair in a}, 0, "rmse")
        expected = [-test[name] / test["rmse_b"] for name in ("difference", "high", "low")]
        assert [row.gain, row.low, row.high] == pytest.approx(expected)
        rmse = dict(query(project, "select run_id, rmse from results where segment = 'all' and method <> 'blend'"))
        assert row.shuffled_gain == pytest.approx(1 - sum(rmse[run] for run in shuffled) / 3 / test["rmse_b"])


def test_the_report_opens_with_the_stored_verdicts(planted):
    project, found, page = planted
    assert query(project, "select verdict from verdicts order by position") == [(one,) for one in found.verdict]
    assert sections(page)[0] == "verdicts"
    assert headlines(page) == ["Ratings: trust helps", "Ratings: distrust helps"]
    trust = found.loc["trust", "all"]
    assert f"is {trust.gain:.2%} lower (95% interval {trust.low:.2%} to {trust.high:.2%})" in words(page)
    assert "No control was run" not in page and "leaves out run" not in page
    assert re.search(r"<svg.*>without<.*>with \(95% interval\)<.*>shuffled<", page, re.S)
    assert found.loc[("trust", "connected_users"), ["same_as", "gain"]].tolist() == ["all", trust.gain]
    assert found.verdict["trust", "cold_users"] == "cannot tell"


def test_a_gain_from_degrees_alone_never_helps(tmp_path):
    with Trustrec(":memory:", threads=1) as project:
        project.load(*generated("degrees", 0, distrust=False), scale="1:5")
        found = project.study(tmp_path / "a.html", task="ratings", split="holdout:0.3")
    assert (found.verdict[0], set(found.question)) == ("degrees only", {"trust"})
    assert "helps" not in set(found.verdict)
    assert headlines((tmp_path / "a.html").read_text("utf-8")) == ["Ratings: only the number of trust edges helps"]


@pytest.mark.parametrize("seed", range(2))
def test_edges_that_carry_nothing_never_help_and_need_no_shuffle(tmp_path, seed):
    with Trustrec(":memory:", threads=1) as project:
        project.load(*generated("nothing", seed, distrust=False), scale="1:5")
        found = project.study(tmp_path / "a.html", task="ratings", split="holdout:0.3", seed=seed)
        assert len(project.runs()) == 1
    assert set(found.verdict) <= {"no clear effect", "hurts", "cannot tell"}


def circles_of_events(tmp_path):
    """Eight circles of users, each with its own items."""
    pairs = [f"u{user},i{user % 8}-{item}" for user in range(80) for item in range(16)]
    edges = [f"u{user},u{(user + step) % 80}" for user in range(80) for step in (8, 16)]
    (tmp_path / "events.csv").write_text("\n".join(["user_id,item_id", *pairs]))
    (tmp_path / "trust.csv").write_text("\n".join(["source,target", *edges]))
    with Trustrec(tmp_path / "a.duckdb") as project:
        project.load(events=tmp_path / "events.csv", trust=tmp_path / "trust.csv", directed=True)
    return project


def test_the_command_studies_the_lists_of_events_and_a_dropped_run_takes_its_verdicts(tmp_path, quick):
    project = circles_of_events(tmp_path)
    command = ["study", "--db", project.db, "-o", str(tmp_path / "a.html"), "--top", "3", "--segment", "all"]
    (row,) = json.loads(CliRunner().invoke(app, [*command, "--format", "json"], catch_exceptions=False).stdout)
    assert list(row)[:7] == ["task", "question", "segment", "verdict", "gain", "low", "high"]
    table = CliRunner().invoke(app, [*command, "--split", "holdout:0.3"], catch_exceptions=False).stdout
    assert table.splitlines()[2].split()[:4] == ["lists", "trust", "all", "helps"]
    page = (tmp_path / "a.html").read_text("utf-8")
    assert headlines(page) == ["Top-3 lists: trust helps"]
    assert "30% held out" in page and "leaves out runs 1, 2, 3 and 4" in words(page)
    with project:
        assert query(project, "select distinct split from runs where run_id < 5") == [("kfold:3",)]
        project.drop_runs(5)
        assert query(project, "select study, gain from verdicts") == [(1, row["gain"])]


def test_edges_too_dense_to_shuffle_leave_the_cause_unclear(tmp_path, quick, monkeypatch):
    monkeypatch.setattr("trustrec.networks.controls.MOST_ROUNDS", 0)
    with circles_of_events(tmp_path) as project:
        found = project.study(tmp_path / "a.html", split="holdout:0.3", segment="all")
    assert list(found.verdict) == ["gain, cause unclear"]


def test_distrust_alone_is_held_against_no_network(tmp_path, quick):
    with loaded(random_ratings(0, users=8), dict.fromkeys(random_edges(0, users=8, edges=12), -1)) as project:
        found = project.study(tmp_path / "a.html", task="lists", split="holdout:0.3")
    assert set(zip(found.question, found.verdict, strict=True)) == {("distrust", "cannot tell")}
    assert found.gain.isna().all()


@pytest.fixture(scope="module")
def unstudied():
    with loaded(random_ratings(0), random_edges(0)) as project:
        yield project


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "loo"}, "needs a held-out split"),
        ({"task": "list"}, "Did you mean 'lists'"),
        ({"task": "ratings", "top": 5}, "makes no lists"),
        ({"top": 0}, "top"),
        ({"horizon": [1, 2]}, "must be a whole number"),
        ({"output": "ratings.csv"}, "ends in .html"),
        ({"edges": None}, "A study needs edges"),
    ],
)
def test_refusals_come_before_any_run(unstudied, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    project = loaded(random_ratings(0), options.pop("edges")) if "edges" in options else unstudied
    with pytest.raises(TrustrecError, match=message):
        project.study(**options)
    assert project.runs().empty and not list(tmp_path.iterdir())
