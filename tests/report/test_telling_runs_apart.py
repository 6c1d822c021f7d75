"""The report and `compare` on runs that differ only in a parameter, a file's text or validation."""

import html
import logging
import re

import pandas as pd
import pytest
from random_data import loaded, random_edges, random_ratings

from trustrec import TrustrecError

SHRUNK = "-- params: shrink=1\n(sum(trust * rating) + {} * shrink) / (sum(trust) + shrink)"
SAME = {"split": "holdout:0.5", "segment": "all"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "shrunk.sql").write_text(SHRUNK.format(3))
    with loaded(random_ratings(0, users=80), random_edges(0, users=80, edges=500), templates=folder) as project:
        methods = "shrunk@direct,item_mean"
        project.predict(methods, params={"shrink": [1, 8]}, **SAME)  # runs 1 and 2
        project.predict(methods, params={"shrink": [1, 2]}, validate=0.3, **SAME)  # 3
        (folder / "shrunk.sql").write_text(SHRUNK.format(1))
        project.predict(methods, **SAME)  # 4
        project.predict("user_mean", **SAME)  # 5
        project.predict("shrunk@direct", control="rewired", params={"shrink": 7}, **SAME)  # 6
        project.predict("shrunk@direct", control="rewired", **SAME)  # 7
        yield project


def report(project, folder, **options):
    page = project.report(folder / "report.html", tables=folder, **options).read_text(encoding="utf-8")
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())


def test_each_version_and_a_validated_run_are_shown_named_and_tested(project, tmp_path):
    text = report(project, tmp_path)
    old, new = (project.runs().set_index("run_id").templates[run].removeprefix("shrunk:") for run in (1, 4))
    assert f"Run 4: 50% held out, shrink 1.0, shrunk version {new}" in text
    assert re.search(rf"Run 3: 50% held out, shrink [12].0, validated, shrunk version {old}", text)
    assert f"Runs 1 and 2 (50% held out, shrunk version {old}) differ only in shrink" in text
    tests = pd.read_csv(tmp_path / "tests.csv", index_col="comparison")
    for run in (2, 3, 4):
        expected = project.compare("shrunk@direct", "item_mean", run=run).difference[0]
        assert tests.difference[f"shrunk@direct against item_mean in run {run}"] == pytest.approx(expected)
    assert "shrunk@direct against rewired 1 in runs 4 and 7" in tests.index
    text = report(project, tmp_path, runs=[4, 6])
    assert "No control checks the runs on this page" in text and "No control was run" not in text


def test_every_run_that_is_asked_for_gets_its_table(project, tmp_path):
    text = report(project, tmp_path, runs=[1, 2, 3, 4, 5])
    assert len(list(tmp_path.glob("run-*-errors.tex"))) == 5 and "leaves out" not in text


def test_a_baseline_serves_other_runs_of_its_split_and_repeats_no_test(project, tmp_path):
    text = report(project, tmp_path, runs=[4, 5], baseline="item_mean")
    tests = pd.read_csv(tmp_path / "tests.csv", index_col="comparison")
    assert list(tests.index) == [
        "shrunk@direct against item_mean in run 4",
        "user_mean against item_mean in runs 5 and 4",
    ]
    assert tests.difference.iloc[1] == pytest.approx(project.compare("5:user_mean", "4:item_mean").difference[0])
    assert tests.adjusted_p.min() == pytest.approx(min(1, 2 * tests.p_value.min()), rel=1e-6, abs=0)
    assert "this page's 2 tests" in text and "better than item_mean of run 4" in text
    assert r"\strut RMSE" in (tmp_path / "run-4-errors.tex").read_text()


def test_compare_says_how_two_runs_differ(project, caplog):
    with caplog.at_level(logging.INFO, "trustrec"):
        project.compare("2:shrunk@direct", "4:shrunk@direct")
    assert re.search(r"run 2 has: shrink 8.0, shrunk version \w+\..*run 4 has: shrink 1.0, shrunk", caplog.text, re.S)


def test_a_baseline_of_signs_or_people_and_several_runs_of_lists(tmp_path):
    with loaded(random_ratings(0, users=40), random_edges(0, users=40, edges=400)) as project:
        project.signs("always_trust,reputation,signed")
        project.people(split="holdout:0.3", methods="most_followed,followers_first")
        for top in (2, 3):
            project.predict("popular", top=top, segment="all")
        for baseline, name, others in (("signed", "1-sign", 2), ("most_followed", "2-people", 1)):
            text = report(project, tmp_path, baseline=baseline)
            comparisons = pd.read_csv(tmp_path / f"run-{name}-tests.csv").comparison
            assert [one.split()[-1] for one in comparisons] == [baseline] * others
        assert "Lists of 2 items" in text and "Lists of 3 items" in text
        with pytest.raises(TrustrecError, match="Did you mean 'signed'"):
            report(project, tmp_path, baseline="signd")
