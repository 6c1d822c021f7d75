"""The figures in tests/expected, on the public data sets."""

from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from pytest import approx
from random_data import query

from trustrec import Trustrec

FILES = {
    "filmtrust": ("ratings.txt", "trust.txt"),
    "epinions": ("ratings_data.txt.bz2", "trust_data.txt.bz2"),
    "epinions-signed": ("ratings.csv.gz", "soc-sign-epinions.txt.gz"),
    "bitcoin-otc": (None, "soc-sign-bitcoinotc.csv.gz"),
}
# The two cells of Guo's tables that nobody reproduces, with what they compute to.
MISPRINTS = {
    ("filmtrust", "niche_items", "cf_mean"): (0.987, 53.98),
    ("filmtrust", "opinionated_users", "item_mean"): (1.503, 94.85),
}


def expected(name):
    return pd.read_csv(Path(__file__).parents[1] / "expected" / f"{name}.csv")


def cases(table, *keys):
    """One case per group of rows. All but those on FilmTrust are slow."""
    return [
        pytest.param(
            *values, group, id="-".join(map(str, values)), marks=[] if "filmtrust" in values else pytest.mark.slow
        )
        for values, group in table.groupby(list(keys), sort=False)
    ]


@pytest.fixture(scope="module")
def data_set(real_data):
    @cache
    def load(name):
        project = Trustrec(":memory:")
        project.load(*(file and real_data(name, file) for file in FILES[name]))
        return project

    yield load
    load.cache_clear()


@pytest.mark.parametrize(("data", "conflicts", "figures"), cases(expected("leave_one_out"), "data", "conflicts"))
def test_leave_one_out(data_set, data, conflicts, figures):
    methods = None if conflicts == "any" else list(figures.method)
    found = data_set(data).predict(
        methods, segment="all", horizon=2, decay="linear", conflicts=conflicts, predictions=False
    )
    for column in ("method", "ratings", "predicted"):
        assert list(found[column]) == list(figures[column])
    for column in ("mae", "rmse", "bias"):
        assert list(found[column]) == approx(list(figures[column]), abs=1e-5)


@pytest.mark.parametrize(
    ("data", "horizon", "cells"), cases(expected("guo_2012").fillna({"horizon": 1}), "data", "horizon")
)
def test_guo_2012(data_set, data, horizon, cells):
    results = data_set(data).predict(
        cells.method.unique(), segment=cells.segment.unique(), horizon=int(horizon), decay="none", predictions=False
    )
    for cell in cells.itertuples():
        found = results.set_index(["segment", "method"]).loc[cell.segment, cell.method]
        mae, coverage = MISPRINTS.get((data, cell.segment, cell.method), (cell.mae, cell.coverage_percent))
        assert (found.mae, 100 * found.coverage) == (approx(mae, abs=0.0011), approx(coverage, abs=0.02)), cell


@pytest.mark.parametrize(
    ("horizon", "conflicts", "figures"), cases(expected("propagation").query("horizon <= 2"), "horizon", "conflicts")
)
def test_propagation(data_set, horizon, conflicts, figures):
    project = data_set("epinions-signed")
    reach = project.propagate(int(horizon), figures.network, conflicts=conflicts).groupby("network").sum()
    counted = "select count(*) filter (weight > 0), count(*) filter (weight < 0) from propagated where network = $name"
    for row in figures.itertuples():
        assert query(project, counted, name=row.network) == [(row.trusted, row.distrusted)]
        assert (reach.trusted[row.network], reach.distrusted[row.network]) == (row.trusted, row.distrusted)
    dropped = {"any": 2_322_706, "nearest": 2_197_397}[conflicts] if horizon == 2 else 0
    assert query(project, "select count(*) from conflicts") == [(dropped,)]


@pytest.mark.parametrize(("network", "horizon", "figures"), cases(expected("graded"), "network", "horizon"))
def test_graded_networks(data_set, network, horizon, figures):
    project = data_set("bitcoin-otc")
    project.propagate(int(horizon), network)
    found = query(project, "select count(*), fsum(weight) from propagated")
    assert found == [(figures.rows.item(), approx(figures.total_weight.item(), rel=1e-8))]


@pytest.mark.parametrize(
    ("data", "sigma", "items", "ratings"),
    [
        ("filmtrust", 0.9, 29, 11_553),
        pytest.param("epinions", 1.4, 266, 21_131, marks=pytest.mark.slow),
        pytest.param("epinions", 0.9, 835, 66_815, marks=pytest.mark.slow),
    ],
)
def test_controversial_items(data_set, data, sigma, items, ratings):
    project = data_set(data)
    run = project.predict("top_rating", segment="controversial_items", min_stddev=sigma).run_id.item()
    counted = "select count(distinct item_id), count(*) from predictions where run_id = $run"
    assert query(project, counted, run=run) == [(items, ratings)]


def test_top_connected_on_filmtrust(data_set):
    assert data_set("filmtrust").predict("top_rating", segment="top_connected").ratings.item() == 14_592


def test_earned_trust_on_filmtrust(data_set):
    found = data_set("filmtrust").predict("profile_trust_cf", segment="all", predictions=False).iloc[0]
    assert found.predicted == 33_305
    assert (found.mae, found.rmse, found.bias) == approx((0.609235, 0.803447, -0.003903), abs=1e-6)
