"""`compare` and the report on runs of signs."""

import random
from math import sqrt

import pytest
from random_data import loaded, query
from reference import signs as expected
from scipy.stats import t

from trustrec import TrustrecError


@pytest.fixture(scope="module")
def project():
    """Trolls get little trust, and grumps give little."""
    draw = random.Random(0)
    pairs = sorted({(draw.randrange(60), draw.randrange(60)) for _ in range(900)})
    chances = {(f"u{a}", f"u{b}"): 0.3 if b % 5 == 0 else 0.1 if a % 4 == 0 else 0.95 for a, b in pairs if a != b}
    found = loaded(edges={pair: 1 if draw.random() < chance else -1 for pair, chance in chances.items()})
    found.signs("always_trust,reputation,fitted", split="holdout:0.3")
    found.signs("fitted", split="holdout:0.3", reverse=False)
    found.signs("reputation", split="holdout:0.3", seed=1)
    return found


def test_the_interval_is_that_of_leaving_out_each_source_or_each_target(project):
    text = "select source_id, target_id, sign, score from sign_predictions where run_id = 1 and method = $method"
    a, b = (query(project, text, method=method) for method in ("fitted", "reputation"))

    def difference(end=0, left_out=None):
        first, second = (expected.metrics([row[2:] for row in rows if row[end] != left_out]) for rows in (a, b))
        return {name: first[name] - second[name] for name in ("auc", "macro_f1", "accuracy")}

    whole, margins = difference(), {}
    for end in (0, 1):
        users = [row[end] for row in a]
        freedom = len(users) ** 2 / sum(users.count(user) for user in users) - 1
        shifted = [difference(end, user) for user in set(users)]
        for metric, value in whole.items():
            variance = sum((one[metric] - value) ** 2 for one in shifted) * (len(shifted) - 1) / len(shifted)
            margins[metric] = max(margins.get(metric, 0), t.ppf(0.975, freedom) * sqrt(variance))
    for metric, value in whole.items():
        (found,) = project.compare("fitted", "reputation", run=1, metric=metric).to_dict("records")
        assert found["difference"] == pytest.approx(value)
        # AUC and macro-F1 are taken to first order.
        assert found["high"] - value == pytest.approx(margins[metric], rel=1e-6 if metric == "accuracy" else 0.08)
        assert (found["users"], found["targets"]) == tuple(len({row[end] for row in a}) for end in (0, 1))


def test_runs_are_compared_on_the_same_split_only(project):
    assert project.compare("fitted", "reputation").verdict[0] == "A is better"
    found = project.compare("1:fitted", "2:fitted")
    aucs = project.sql("select auc from sign_results where method = 'fitted' order by run_id").auc
    assert [found.auc_a[0], found.auc_b[0]] == pytest.approx(list(aucs))
    with pytest.raises(TrustrecError, match="differ in their seed"):
        project.compare("1:fitted", "3:reputation")


def test_the_report_has_a_section_on_signs(project, tmp_path):
    page = project.report(tmp_path / "report.html", tables=tmp_path).read_text()
    (auc,) = project.sql("select auc from sign_results where run_id = 1 and method = 'fitted'").auc
    assert "<h2>Signs</h2>" in page and f"{auc:.4f}" in page and "without the reverse edge" in page
    assert "Clearly above reputation in AUC: fitted." in page
    assert "share_of_trust" in (tmp_path / "run-1-calibration.csv").read_text()
    assert "Run 1" not in project.report(tmp_path / "report.html", runs=3).read_text()


def test_hidden_edges_of_one_sign_have_no_auc_to_compare(tmp_path):
    edges = {(f"u{n}", f"u{n + step}"): 1 if step < 3 else -1 for n in range(20) for step in (1, 2, 3)}
    project = loaded(edges=edges)
    project.signs("always_trust,reputation,signed", test=project.sql("from edges where weight > 0").iloc[:, :3])
    found = project.compare("signed", "reputation")
    assert found.verdict[0].startswith("cannot tell") and found.difference.isna().all()
    assert "<h2>Signs</h2>" in project.report(tmp_path / "report.html").read_text()
