"""The scores of `learned` and `similar` against the reference, and the two solvers against plain calculations."""

import json

import numpy as np
import pytest
import reference
from random_data import SCALE, assert_same, edge_frame, keyed, loaded, query, rating_frame, rows
from reference import learned as expected
from tastes import EDGES, EVERY_ITEM, RATINGS, TIMES, fitted, scores_of

from trustrec import Trustrec
from trustrec.methods.rankers.learned import candidates, catalogue, likes, solvers

USERS = ["u0", "u1", "u2", "u3", "u5", "u8", "u100", "u159", "fake1", "silent"]


def stored(project, method):
    """The fit's facts and {item: factors}."""
    ((facts, tables),) = query(project, "select facts, tables from _store.fits where method = $name", name=method)
    found = project.sql(f"from {json.loads(tables)['factors']} inner join _store.item_keys using (item_key)")
    return json.loads(facts), {
        row.item_id: [float(f) * row.length for f in row.direction] for row in found.itertuples()
    }


def assert_scores(project, method, data, network=None, *, fitted_to=None, neighbours=30, raters=100):
    facts, factors = stored(project, method)
    items = expected.Catalogue(fitted_to or data, factors, neighbours)
    lists = project.recommend(USERS, EVERY_ITEM, method=method, allow_unknown=True)
    wanted = {
        (user, item): score
        for user, own in lists.groupby("user_id")
        for item, score in expected.scores(user, own.item_id, data, items, facts, network, raters).items()
    }
    assert len(wanted) > 1000
    assert_same(scores_of(lists), wanted, 1e-3)


@pytest.mark.parametrize("name", ["direct", "signed"])
def test_scores_match_the_reference(tmp_path, name):
    network = reference.network(EDGES, name) if name == "signed" else None
    with fitted(tmp_path) as project:
        assert_scores(project, f"learned@{name}", expected.Likes(RATINGS, SCALE, EDGES, TIMES), network)


def test_a_stored_fit_keeps_what_it_knows_of_items_and_reads_the_rest_afresh(tmp_path):
    more = {("u1", "i199"): 5, ("u2", "new"): 5, ("silent", "i1"): 4, ("silent", "i2"): 1}
    times, edges = TIMES | dict.fromkeys(more, max(TIMES.values())), EDGES | {("u1", "u2"): 1, ("u3", "u11"): -1}
    with fitted(tmp_path) as project:
        project.load(rating_frame(more, times), edge_frame(edges), append=True)
        then, now = expected.Likes(RATINGS, SCALE, EDGES, TIMES), expected.Likes(RATINGS | more, SCALE, edges, times)
        assert_scores(project, "learned@direct", now, fitted_to=then)


def test_scores_of_counted_events_match_the_reference_where_every_limit_binds(monkeypatch):
    for module in (likes, candidates):
        monkeypatch.setattr(module, "MOST_LIKES", 15)
    monkeypatch.setattr(candidates, "RATERS", 2)
    monkeypatch.setattr(catalogue, "NEIGHBOURS", 7)
    counts = {pair: rating**2 for pair, rating in RATINGS.items()}
    with Trustrec(":memory:", threads=1) as project:
        project.load(events=rating_frame(counts).rename(columns={"rating": "count"}), trust=edge_frame(EDGES))
        project.fit()
        assert_scores(project, "learned@direct", expected.Likes(counts, edges=EDGES, most=15), neighbours=7, raters=2)


@pytest.mark.parametrize("n", [3, EVERY_ITEM])
def test_similar_matches_the_reference(n):
    data = expected.Likes(RATINGS, SCALE, EDGES)
    with loaded(RATINGS, EDGES, threads=1) as project:
        found = project.similar(n=n, all=True)
        wanted = {(item, other): score for item in data.fans for other, score in data.similar(item, n).items()}
        assert_same(keyed(rows(found[["item_id", "similar_id", "score"]]), 2), wanted, 1e-6)
        own = found[found.item_id == "i1"]
        assert rows(project.similar("i1", n)) == rows(own) == sorted(rows(own), key=lambda row: (-row[3], row[2]))
        assert list(own["rank"]) == list(range(1, len(own) + 1))
        assert project.similar("spam").empty


@pytest.mark.parametrize(("users", "items"), [(200, 48), (40, 300), (540, 520)])
def test_the_factors_are_those_of_a_dense_decomposition(users, items):
    draw = np.random.default_rng(0)
    matrix = (draw.random((users, items)) < 0.1 + 0.4 * np.equal.outer(np.r_[:users] % 4, np.r_[:items] % 4)) * 0.5
    row, column = np.nonzero(matrix)
    keys = draw.permutation(items)
    cells = {"row_place": row, "column_place": column, "item_key": keys[column], "cell": matrix[row, column]}
    solved = solvers.factorise(cells)
    found = np.array([solved[f"factor_{n}"] * solved["length"] for n in range(solvers.RANK)]).T[keys]

    rank = min(solvers.RANK, users // 8, items // 8)
    _, values, right = np.linalg.svd(matrix, full_matrices=False)
    assert list(solved["item_key"]) == list(range(items)) and not found[:, rank:].any()
    assert found[:, :rank].T @ found[:, :rank] == pytest.approx(np.eye(rank), abs=1e-5)
    # Factors with nearly equal singular values can mix, so the planted four and the total are compared.
    assert np.linalg.norm(right[:4] @ found, axis=1) == pytest.approx(1, abs=1e-4)
    assert np.linalg.norm(matrix @ found) == pytest.approx(np.linalg.norm(values[:rank]), rel=1e-3)


def test_the_weights_are_the_likeliest():
    draw, users = np.random.default_rng(0), np.repeat(np.arange(300), 12)
    terms = {"good": draw.normal(size=len(users)), "popularity": draw.random(len(users)), "idle": np.zeros(len(users))}
    activity = draw.random(300)[users] * 3
    luck = (terms["good"] * (1 + activity / 2) + draw.gumbel(size=len(users))).reshape(300, 12)
    hits = (luck >= np.sort(luck)[np.arange(300), -1 - np.arange(300) % 3, None]).ravel()
    examples = {name: values.astype(np.float32) for name, values in (terms | {"activity": activity}).items()}
    found = solvers.softmax_weights(examples | {"user_key": users, "is_hit": hits})

    columns = np.array([term * by for term in terms.values() for by in (1, activity, terms["popularity"])])
    columns = columns.reshape(-1, 300, 12)
    spread = (columns - columns.mean(axis=2, keepdims=True)).std(axis=(1, 2)) + 1e-3

    def loss(standardised):
        scores, is_hit = np.tensordot(standardised / spread, columns, 1), hits.reshape(300, 12)
        logs = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return solvers.PENALTY * (standardised**2).sum() / 2 - ((logs * is_hit).sum(1) / np.sqrt(is_hit.sum(1))).sum()

    # The loss is convex, so it is lowest where it is flat.
    weights = np.concatenate(list(found.values())) * spread
    assert max(abs(loss(weights + step) - loss(weights - step)) / 2e-5 for step in np.eye(len(weights)) * 1e-5) < 0.1
    assert found["good"][0] > 0 and found["good"][1] > 0 and found["idle"] == [0, 0, 0]
