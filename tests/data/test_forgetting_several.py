"""A night's deleted accounts are erased in one call, though some of them never came into the data."""

import pytest
from manual import run
from random_data import loaded, query, random_edges, random_ratings, snapshot

from trustrec import UnknownUserError

RATINGS, EDGES = random_ratings(0), random_edges(0)


def test_several_users_go_at_once_and_unknown_ones_may_be_passed_over(tmp_path):
    rest = [{pair: value for pair, value in held.items() if not {"u1", "u2"} & {*pair}} for held in (RATINGS, EDGES)]
    with loaded(RATINGS, EDGES, db=tmp_path / "data.duckdb") as project, loaded(*rest) as expected:
        command = f"trustrec forget --allow-unknown --db {project.db} --format csv -- u1 -nobody u2 u1"
        first, again = run(command), run(command)
        assert "user_keys,2,erased" in first.printed and "passed over: -nobody." in first.notes[1]
        assert again.printed == ["place,rows,outcome"] and "passed over: u1, -nobody, u2." in again.notes[1]
        for name in ("ratings", "edges", "_store.dataset"):
            assert query(project, f"from {name} order by all") == query(expected, f"from {name} order by all")


def test_one_unknown_id_erases_nobody_and_fits_are_one_place():
    with loaded(RATINGS, EDGES) as project:
        project.sql("create table _fits.near as select user_key from _store.user_keys", write=True)
        before = snapshot(project)
        with pytest.raises(UnknownUserError, match=r"'nobody'.*allow_unknown"):
            project.forget(["u1", "nobody"])
        assert snapshot(project) == before
        assert project.forget(iter(["u1", "u2"])).query("place == 'fits'").rows.tolist() == [2]
