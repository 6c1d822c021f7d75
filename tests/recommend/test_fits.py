"""Stored fits: what they serve as the data changes, and when they are set aside."""

import lzma

import pandas as pd
import pytest
from loading import RELEASED, refusal, written
from random_data import edge_frame, loaded, query, random_edges, random_ratings, rating_frame, rows
from tastes import EDGES, EVERY_ITEM, RATINGS, fitted, fitted_to

from trustrec import Trustrec
from trustrec.methods.rankers.learned import fit as learned


@pytest.fixture
def project(tmp_path, monkeypatch, caplog):
    """It has stored fits, and cannot make another."""
    with fitted(tmp_path) as project:
        monkeypatch.setattr(learned.Learned, "fit", lambda *_: pytest.fail("The stored fit was not used."))
        caplog.set_level("INFO", "trustrec")
        yield project


def listed(project, user, n=EVERY_ITEM, **options):
    return project.recommend(user, n, **options).set_index("item_id")


def test_a_stored_fit_serves_what_a_fresh_one_would(tmp_path, caplog):
    caplog.set_level("INFO", "trustrec")
    with fitted(tmp_path) as project:
        caplog.clear()
        stored = project.recommend(all=True)
        assert rows(project.recommend("u1")) == rows(stored[stored.user_id == "u1"].drop(columns="user_id"))
        assert "Fitting" not in caplog.text
        project.sql("delete from _store.fits", write=True)
        assert rows(project.recommend("u1")) == rows(project.recommend("u1", method="mixed@direct"))
        assert "No fit of learned@direct is stored" in caplog.text
        pd.testing.assert_frame_equal(project.recommend(all=True), stored)
        assert "Fitting learned@direct for now" in caplog.text and project.sql("from fits").empty


def test_new_ratings_users_and_items_count_at_once(project):
    before = listed(project, "u1")
    twin = {("twin", item): rating for (user, item), rating in RATINGS.items() if user == "u1"}
    project.load(rating_frame(twin | {("twin", "new"): 5, ("u1", before.index[0]): 5}), append=True)
    after = listed(project, "u1")
    assert before.index[0] not in after.index
    assert after.co_raters["new"] == 1
    assert before.index[0] in listed(project, "twin", 5).index

    project.load(rating_frame({("u1", before.index[0]): 5, ("twin", "new"): 5} | twin), remove=True)
    pd.testing.assert_frame_equal(listed(project, "u1"), before)


def test_an_item_that_one_stranger_likes_stays_below_those_with_evidence(project):
    project.load(rating_frame({("stranger", "new"): 5}), append=True)
    for user in ("u1", "u2", "u3"):
        scores = listed(project, user, candidates=["new", *listed(project, user, 15).index]).score
        assert len(scores) == 16 and scores.idxmin() == "new"


def test_new_follows_and_blocks_count_at_once(project):
    assert listed(project, "u1").trusted_raters["own6"] == 0
    project.load(trust=edge_frame({("u1", "u6"): 1, ("newcomer", "u6"): 1}), append=True)
    assert list(project.recommend(["u1", "newcomer"], candidates=["own6"]).trusted_raters) == [1, 1]
    project.load(trust=edge_frame({("u1", "u6"): -1}), append=True)
    assert "own6" not in listed(project, "u1").index


def test_an_item_that_has_gone_is_not_listed(project):
    best = listed(project, "u1").index[0]
    project.load(rating_frame({pair: rating for pair, rating in RATINGS.items() if pair[1] == best}), remove=True)
    assert best not in set(project.recommend(all=True).item_id)


def test_status_gives_the_age_of_the_oldest_fit(project):
    def status():
        return rows(project.status()[["fits", "fit_age_hours", "fit_on_current_data"]])

    project.sql("update _store.fits set fitted_at = timezone('UTC', now()) - to_days(fit_id)", write=True)
    assert status() == [("learned@direct, learned@signed", 48, True)]
    project.load(trust=edge_frame({("u1", "u6"): 1}), append=True)
    assert status() == [("learned@direct, learned@signed", 48, False)]
    assert query(project, "select distinct ratings from fits") == [(len(RATINGS),)]


def test_a_fit_is_set_aside_for_other_settings_of_its_network(project, monkeypatch, caplog):
    project.recommend("u1", horizon=3)
    assert "not used" not in caplog.text
    assert rows(project.recommend("u1", threshold=0.5)) == rows(
        project.recommend("u1", threshold=0.5, method="mixed@direct")
    )
    assert "learned@direct is not used: it was made with other settings" in caplog.text

    project.load(trust=edge_frame({("u1", "u6"): 1}), append=True)  # removes the stored network
    assert len(project.recommend("u1", method="learned@signed")) == 10
    monkeypatch.setattr(learned.Learned, "fit", lambda *given: given[0].restore(*given[1:], learned.Learnt({}, {})))
    project.recommend("u1", method="learned@signed", horizon=3)
    assert "learned@signed is not used: it was made with other settings" in caplog.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"ratings": rating_frame(RATINGS)[::5]}, None),
        ({"ratings": rating_frame(RATINGS)[::20]}, "hardly any of the data"),
        ({"events": rating_frame(RATINGS)[["user_id", "item_id"]]}, "events and ratings have changed places"),
    ],
)
def test_a_fit_is_set_aside_for_other_data(project, caplog, data, cause):
    project.load(**data)
    is_mixed = rows(project.recommend("u0")) == rows(project.recommend("u0", method="mixed@direct"))
    assert is_mixed == bool(cause) == ("is not used" in caplog.text)
    assert (cause or "") in caplog.text


def test_the_first_block_counts_beside_a_fit_without_edges():
    with fitted_to(edges=None) as project:
        assert query(project, "select method from fits") == [("learned",)]
        assert "own9" in listed(project, "u1").index
        project.load(trust=edge_frame({("u1", "u9"): -1}))
        assert "own9" not in listed(project, "u1").index


def test_forgetting_a_user_reaches_the_fits(project):
    def holding():
        columns = "from duckdb_columns() where schema_name = '_fits' and column_name like '%key'"
        places = query(project, f"select table_name, column_name {columns}")
        return {table for table, column in places if len(project.sql(f"from _fits.{table} where {column} = {key}"))}

    project.load(trust=edge_frame({(f"passer {n}", "u1"): 1 for n in range(300)}), append=True, directed=True)
    project.load(rating_frame({("last", "i0"): 5, ("last", "i1"): 2}), append=True)
    ((key,),) = query(project, "select user_key from _store.user_keys where user_id = 'last'")  # above every item's
    project.fit("blend")
    assert "fit_3_user" in holding()
    project.forget("last")
    assert not holding() and len(project.recommend("u1")) == 10


def test_a_stored_blend_predicts_what_a_fresh_one_does(caplog):
    caplog.set_level("INFO", "trustrec")
    pairs = pd.DataFrame([(f"u{n}", f"i{n * 7 % 40}") for n in range(60)], columns=["user_id", "item_id"])
    with loaded(RATINGS, EDGES, threads=1) as project:
        fresh = project.predict("blend@signed", pairs=pairs)
        project.fit("blend@signed")
        caplog.clear()
        pd.testing.assert_frame_equal(project.predict("blend@signed", pairs=pairs), fresh)

        project.load(rating_frame({("u0", f"i{n}"): 1 for n in range(100, 140)}), append=True)
        assert project.predict("blend@signed", pairs=pairs).prediction[0] < fresh.prediction[0]
        assert "Fitting" not in caplog.text


def test_a_new_fit_takes_the_place_of_the_earlier_and_a_refused_one_changes_nothing():
    with loaded(random_ratings(1), random_edges(1), threads=1) as project:
        for _ in range(2):
            assert list(project.fit().method) == ["learned@direct"]
            assert len(project.sql("from duckdb_tables() where schema_name = '_fits'")) == 1
        before = rows(project.sql("from fits"))
        assert "item_mean" in refusal(project.fit, "learned,item_mean")
        assert rows(project.sql("from fits")) == before


def test_a_database_of_the_first_format_can_be_fitted(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(learned, "FEWEST_HITS", 1)
    caplog.set_level("INFO", "trustrec")
    with Trustrec(written(tmp_path, lzma.decompress((RELEASED / "full.duckdb.xz").read_bytes()), "old.duckdb")) as old:
        assert len(old.fit()) == 1
        assert old.recommend(all=True).score.notna().sum() > 0
        assert "too few" not in caplog.text and "for now" not in caplog.text
