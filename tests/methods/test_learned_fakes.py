"""Widely distrusted accounts: who they are, and what is left of their say in the default rankers."""

import random
from itertools import permutations, product

import pytest
from random_data import edge_frame, loaded, query, random_edges
from reference.rankers import widely_distrusted
from tastes import EDGES, EVERY_ITEM, FAKES, PEOPLE, RATINGS, TOPICS, fitted, fitted_to

from trustrec.data.ids import current
from trustrec.db.templates import sql

RING = [f"fake{n}" for n in range(12)]
REAL = [f"u{n}" for n in range(100)]
# Everybody follows the next user, and twenty follow the star.
TOWN = {(f"u{n}", f"u{(n + 1) % 100}"): 1 for n in range(100)} | {(user, "star"): 1 for user in REAL[50:90:2]}
BLOCKED = dict.fromkeys(product(REAL[:20:2], RING), -1)
CLOSE = dict.fromkeys(permutations(RING, 2), 1)


@pytest.fixture(scope="module")
def distrusted():
    """Those of some edges. The column and the rankers have a copy of the rule each, so both are checked."""
    with loaded({("u0", "item"): 5}, threads=1) as project:

        def find(edges):
            project.load(trust=edge_frame(edges), directed=True)
            rule = sql("networks/widely_distrusted", edges="_store.edges", users=current("user"))
            found = {user for (user,) in query(project, "select user_id from users where widely_distrusted")}
            assert found == set(project.sql(f"from {rule} inner join _store.user_keys using (user_key)").user_id)
            assert found == widely_distrusted(edges, {"u0"} | {user for edge in edges for user in edge})
            return found

        yield find


def test_the_rule_matches_the_reference_on_random_graphs(distrusted):
    found = [distrusted(random_edges(seed, 40, 200 + 40 * seed, distrust=0.55)) for seed in range(6)]
    assert all(0 < len(own) < 30 for own in found)


@pytest.mark.parametrize(
    ("planted", "expected"),
    [
        (CLOSE, []),
        (BLOCKED, RING),
        (BLOCKED | CLOSE, RING),
        (BLOCKED | CLOSE | dict.fromkeys(product(["u30", "u40"], RING), 1), RING),
        (CLOSE | dict.fromkeys(product(RING, ["star"]), -1), []),
        (CLOSE | dict.fromkeys(product(RING, ["star", *REAL[50:90:2]]), -1), REAL[50:90:2]),
        ({(user, "odd"): -1 for user in REAL[:4]}, []),
        ({(user, "odd"): -1 for user in REAL[:5]}, ["odd"]),
        ({(user, "odd"): -1 for user in REAL[:5]} | {("u0", user): -1 for user in REAL[40:]}, []),
    ],
)
def test_rings(distrusted, planted, expected):
    assert distrusted(TOWN | planted) == set(expected)


@pytest.mark.parametrize(("users", "needed"), [(1000, 10), (3000, 20)])
def test_the_blocks_needed_grow_with_the_users_up_to_twenty(distrusted, users, needed):
    chain = {(f"u{n}", f"u{n + 1}"): 1 for n in range(users - 4)}
    blocks = {(f"u{n}", name): -1 for name, count in (("enough", needed), ("short", needed - 1)) for n in range(count)}
    assert distrusted(chain | blocks) == {"enough"}


@pytest.mark.parametrize("method", ["mixed@direct", "mixed@signed", "learned@direct", "learned@signed"])
def test_they_count_only_for_those_who_trust_them_directly(tmp_path, method):
    with fitted(tmp_path) as project:
        project.load(trust=edge_frame({("u1", "u0"): 1}), append=True)
        lists = project.recommend(all=True, n=EVERY_ITEM, method=method, candidates=["spam"])
        assert list(lists.user_id) == ["u0"]
        assert not project.explain("u1", "i2", method=method).rater_id.isin(FAKES).any()


@pytest.fixture(scope="module")
def reach():
    """{(stage, ranker): the share of lists with the fakes' item}. One real user likes it too, so it may be listed."""
    fakes, popular = [f"more{n}" for n in range(20)], [f"i{n * TOPICS}" for n in range(10)]  # the first topic's
    planted = dict.fromkeys(product(fakes, [*popular, "planted"]), 5) | {("u8", "planted"): 5}
    users, shares = [f"u{n}" for n in range(PEOPLE)], {}
    blocks = dict.fromkeys(product(random.Random(0).sample(users, 6), fakes), -1)

    def measure(stage):
        for ranker in ("mixed", "learned"):
            lists = project.recommend(users, method=f"{ranker}@direct")
            shares[stage, ranker] = (lists.item_id == "planted").sum() / PEOPLE

    with fitted_to(RATINGS | planted, EDGES, times=None) as project:
        measure("unblocked")
        project.load(trust=edge_frame(blocks), append=True)
        measure("blocked")
        project.fit()
        measure("fitted again")
    return shares


@pytest.mark.parametrize(
    ("stage", "ranker"),
    [
        ("blocked", "mixed"),
        ("fitted again", "learned"),
        ("blocked", "learned"),
    ],
)
def test_the_item_of_blocked_fakes_reaches_hardly_any_list(reach, stage, ranker):
    assert reach["unblocked", ranker] > 0.05 and reach[stage, ranker] < 0.01
