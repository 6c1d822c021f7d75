"""Every template says what it gives and what it takes."""

import re

import pytest
from jinja2 import meta

from trustrec.db.templates import SQL_FOLDER, environment

TEMPLATES = {
    str(path.relative_to(SQL_FOLDER)): path.read_text(encoding="utf-8")
    for path in sorted(SQL_FOLDER.rglob("*.sql"))
    if path.parent.name != "predictors"
}
STEPS = [name for name, text in TEMPLATES.items() if re.search(r"(?m)^-- ", text)]


def variables(name):
    """With those of the macros that it imports with its own context."""
    shared = re.findall(r'from "(.*?)" import .* with context', TEMPLATES[name])
    return meta.find_undeclared_variables(environment().parse(TEMPLATES[name])).union(*map(variables, shared))


def test_the_inputs_and_settings_of_each_step_are_named_at_its_top():
    wrong = {}
    for name in STEPS:
        lines = re.findall(r"(?m)^-- (?:Inputs|Settings): (.*)", TEMPLATES[name])
        named = {word for line in lines for word in line.split(", ")}
        if named != (used := variables(name)):
            wrong[name] = named ^ used
    assert wrong == {}


@pytest.mark.parametrize("name", sorted(TEMPLATES.keys() - STEPS))
def test_any_other_template_holds_macros(name):
    assert "{% macro" in TEMPLATES[name]
