"""The pages that rest on the five users of docs/example."""

import re
from pathlib import Path

import pytest
from manual import ROOT, assert_as_shown, blocks, follow, page
from random_data import query

from trustrec import Trustrec


@pytest.fixture
def steps():
    Path("docs").symlink_to(ROOT / "docs")
    return follow(page("ideas"))


@pytest.fixture
def project(steps):
    with Trustrec() as project:
        yield project


def table(first_column):
    """The rows of the table that starts with this column, by their first cell."""
    lines = re.search(rf"(?m)^\| {first_column} \|.*\n(?:\|.*\n)+", page("ideas"))[0].splitlines()
    header, _, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines)
    return {row[0]: {name: cell for name, cell in zip(header[1:], row[1:], strict=True) if cell} for row in rows}


def test_the_numbers_and_the_drawing_of_the_ideas(steps, project):
    assert_as_shown(steps)
    shown = {(user, item, int(rating)) for user, row in table("user").items() for item, rating in row.items()}
    assert shown == set(query(project, "select user_id, item_id, rating from ratings"))

    drawn = re.findall("<title>(.*?)</title>", (ROOT / "docs/example/edges.svg").read_text())
    edges = query(project, "select source_id, if(weight > 0, 'trusts', 'distrusts'), target_id from edges")
    assert sorted(drawn) == sorted(" ".join(edge) for edge in edges)

    project.propagate(networks="direct,trust,signed")
    assert list(table("network")) == ["direct", "trust", "signed"]
    for network, row in table("network").items():
        found = f"select target_id, weight from propagated where source_id = 'ann' and network = '{network}'"
        assert {user: float(cell) for user, cell in row.items() if user != "rule"} == dict(query(project, found))
    assert query(project, "select source_id, target_id from conflicts") == [("ann", "eve")]

    assert len(table("method")) == 4
    for method, row in table("method").items():
        shown, arithmetic = row.values()
        predicted = project.explain("ann", "jaws", method=method).prediction[0]
        assert float(shown) == pytest.approx(predicted) == eval(arithmetic.replace("×", "*"))


def test_the_example_of_conflicts_on_the_page_of_methods(project):
    for rule, more in (("any", {}), ("nearest", {"eve": 1})):
        project.propagate(2, "signed", conflicts=rule)
        found = query(project, "select target_id, weight from propagated where source_id = 'ann'")
        assert dict(found) == {"bo": 1, "cy": 0.5, "di": -1} | more


def test_the_page_on_recommending_and_explaining(steps):
    examples = follow(page("recommending"))
    assert len(examples) == 8 and all(step.shown for step in examples)
    assert_as_shown(examples)
    exec(*blocks(page("recommending"), "python"), {})
