"""One object among threads, and across a change of folder."""

import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from random_data import loaded, query, random_edges, random_ratings, rows

from trustrec import Trustrec, TrustrecError, UnknownItemError, UnknownUserError

RATINGS, EDGES = random_ratings(0), random_edges(0)


def test_threads_that_share_an_object_each_get_their_own_rows():
    with loaded(RATINGS, EDGES, threads=1) as project:

        def ask(number):
            if number % 20:
                return query(project, "select $number as number", number=number)
            return rows(project.recommend(f"u{number // 20}", 3))

        expected = list(map(ask, range(160)))
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(ask, range(160))) == expected
    assert expected[7] == [(7,)]


def test_relative_paths_stay_where_they_were_when_the_object_was_made(tmp_path, monkeypatch):
    for folder, formula in (("here", "2"), ("there", "4")):
        (tmp_path / folder / "mine").mkdir(parents=True)
        (tmp_path / folder / "mine" / "flat.sql").write_text(formula)
    loaded({("a", "x"): 5}, db=tmp_path / "there" / "data.duckdb").close()
    monkeypatch.chdir(tmp_path / "here")
    loaded({("a", "x"): 1}, db="data.duckdb").close()
    with Trustrec("data.duckdb", templates="mine") as project:
        monkeypatch.chdir(tmp_path / "there")
        assert query(project, "select rating from ratings") == [(1,)]
        assert project.predict("flat", segment="all").bias.item() == 1


def test_errors_have_their_own_types_and_speak_python():
    with loaded(RATINGS, EDGES) as project:
        with pytest.raises(UnknownUserError, match="Did you mean 'u1'"):
            project.recommend("U1")
        with pytest.raises(UnknownItemError):
            project.explain("u1", "nothing")
        with pytest.raises(TrustrecError, match="Add split='kfold:5'"):
            project.predict("blend")


def test_a_fit_is_kept_past_an_unknown_user_and_made_again_after_a_rollback(caplog, monkeypatch):
    def fits(user):
        caplog.clear()
        with caplog.at_level(logging.DEBUG, "trustrec"):
            return rows(project.recommend(user)), caplog.text.count("-- methods/rankers/item_votes:")

    def interrupt(*_):
        raise KeyboardInterrupt

    with loaded(RATINGS, EDGES, threads=1) as project:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr("trustrec.recommend.lists.top_lists", interrupt)
            fits("u1")
        listed, made = fits("u1")
        assert listed and made == 1
        with pytest.raises(UnknownUserError):
            fits("nobody")
        assert fits("u1") == (listed, 0)
