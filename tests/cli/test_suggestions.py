"""A command that a message suggests can be pasted, and then works on the same data in the same way."""

import re
import shlex
from pathlib import Path

import pytest
from manual import run
from random_data import loaded, random_edges, random_ratings

from trustrec import TrustrecError

DB = "--db 'my shop.duckdb'"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRUSTREC_DB", raising=False)
    loaded(random_ratings(0), random_edges(0), db="my shop.duckdb").close()


def suggested(*notes):
    return re.findall(r"`(trustrec .*?)`", "\n".join(notes))


def test_notes_name_the_database():
    commands = suggested(*run(f"trustrec recommend u1 {DB}").notes)
    assert [shlex.split(command)[1] for command in commands] == ["fit", "explain"]
    for command in commands:
        assert run(command).printed
    assert not Path("trustrec.duckdb").exists()


def test_errors_name_the_database():
    with pytest.raises(TrustrecError) as caught:
        run(f"trustrec runs --drop 7 {DB}")
    assert suggested(str(caught.value)) == [f"trustrec runs {DB}"]


def test_own_predictors_keep_their_folder_and_parameters():
    Path("own").mkdir()
    Path("own/lifted.sql").write_text("-- params: lift=0, cut=0\navg(rating) / 2 + lift - cut")
    listed = run(f"trustrec recommend u1 -n 1 --method lifted --templates own --param lift=1 --param cut=0.25 {DB}")
    (command,) = suggested(*listed.notes)
    assert run(command).printed[-1].split()[-1] == listed.printed[-1].split()[2]
