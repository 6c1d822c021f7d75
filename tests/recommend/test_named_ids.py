"""An id that a call names means what it means in a loaded file, and a suggested command runs as printed."""

import re
import shlex

import pandas as pd
import pytest
from click.testing import CliRunner

from trustrec import Trustrec
from trustrec.cli import app

ZOE, CAFE = "zoe\u0308", " cafe\u0301\xa0"  # each accent is a character of its own
LIKES = [(ZOE, "a"), ("-ann", "a"), ("bo\n", "a"), ("bo\n", "-5%"), ("cy", "a"), ("cy", "-5%"), ("cy", CAFE)]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("ids") / "shop.duckdb"
    with Trustrec(path) as project:
        project.load(events=pd.DataFrame(LIKES, columns=["user_id", "item_id"]))
    return path


def test_ids_are_found_as_they_were_loaded(database):
    with Trustrec(database) as project:
        lists = project.recommend([ZOE, " cy\t", "bo\n"], allow_unknown=True)
        assert list(zip(lists.user_id, lists.item_id, strict=True)) == [
            ("bo\n", "café"),
            ("zoë", "-5%"),
            ("zoë", "café"),
        ]
        assert list(project.recommend(ZOE, exclude=[CAFE]).item_id) == ["-5%"]
        assert list(project.recommend(ZOE, exclude=f"select '{CAFE}'").item_id) == ["-5%"]
        assert set(project.similar(CAFE).item_id) == {"café"}


@pytest.mark.parametrize("user", ["-ann", "zoë"])
def test_the_suggested_explain_runs_for_ids_that_look_like_options(database, user, caplog):
    runner = CliRunner(env={"TRUSTREC_DB": str(database)})
    with caplog.at_level("INFO", "trustrec"):
        runner.invoke(app, ["recommend", "--", user])
    (command,) = re.findall(r"`trustrec (explain .*)`", caplog.text)
    explained = runner.invoke(app, shlex.split(command))
    assert explained.exit_code == 0, explained.output
    assert "co-rater" in explained.stdout
