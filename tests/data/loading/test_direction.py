"""Edges that hold both ways."""

from datetime import datetime

import pytest
from loading import (
    INPUTS,
    edge_frame,
    frame,
    load,
    refusal,
    stored_edges,
    written,
)

from trustrec.data.loading import edges_before

TRUST = INPUTS / "trust.csv"


def pairs(engine):
    return " ".join(f"{a}{'>' if weight > 0 else '!'}{b}" for a, b, weight in stored_edges(engine))


def test_mutual_mirrors_trust_but_never_distrust(engine):
    assert load(engine, trust=INPUTS / "mutual_once.csv", mutual=True).dataset.trust_edges == 6
    signed = edge_frame([("a", "b", 1), ("a", "c", -1), ("d", "a", -1), ("a", "d", 1), ("a", "e", 1)])
    load(engine, trust=signed, distrust=edge_frame([("e", "a"), ("f", "a")]), mutual=True)
    assert pairs(engine) == "a>b a!c a>d a>e b>a d!a e!a f!a"


def test_nothing_after_a_cut_changes_what_was_mirrored_before_it(engine):
    early = [("a", "b", 1, "2019-01-01"), ("d", "c", -1, "2018-01-01"), ("c", "d", 1, "2019-01-01")]
    late = [("b", "a", -1, "2021-01-01"), ("d", "c", 1, "2021-01-01")]
    for rows in (early, early + late):
        load(engine, trust=edge_frame(rows), mutual=True)
        known = engine.records(edges_before(datetime(2020, 1, 1), keep_undated=False))
        assert [edge["weight"] for edge in known] == [1, 1, 1, -1]
    assert pairs(engine) == "a>b b!a c>d d>c"


def test_the_direction_holds_for_appended_rows(engine):
    load(engine, trust=edge_frame([("a", "b")]), mutual=True)
    load(engine, trust=edge_frame([("b", "a", 0), ("a", "c", 1)]), append=True)
    assert pairs(engine) == "a>c c>a"
    load(engine, trust=edge_frame([("a", "d")]), append=True, directed=True)
    assert pairs(engine) == "a>c a>d c>a"
    load(engine, trust=edge_frame([("a", "b")]))
    assert pairs(engine) == "a>b"


@pytest.mark.parametrize("name", ["mutual_konect.txt", "mutual_matrix.mtx"])
def test_a_file_may_say_that_it_is_symmetric(engine, name):
    load(engine, trust=INPUTS / name)
    assert pairs(engine) == "1>2 1!3 2>1 3!1 3>4 4>3"


def test_one_sided_edges_are_asked_about(engine, tmp_path):
    rising = [(n, n + 7) for n in range(300)]
    mixed = [edge[:: 1 if n % 2 else -1] for n, edge in enumerate(rising)]
    for table, sign in (
        (edge_frame(rising), "from the lower id to the higher"),
        (edge_frame([sorted(map(str, edge), reverse=True) for edge in rising]), "from the higher id to the lower"),
        (frame(mixed, "user_id friend_id"), "none is returned"),
        (frame(mixed, "requester_id addressee_id"), "none is returned"),
        (written(tmp_path, edge_frame(mixed).to_csv(index=False), "friendships.csv"), "none is returned"),
    ):
        message = refusal(load, engine, trust=table)
        assert sign in message and "--mutual" in message and "--directed" in message
    assert (
        load(engine, trust=edge_frame(mixed), distrust=edge_frame([(a, b + 1) for a, b in rising])).dataset.edges == 600
    )
    assert (
        load(engine, trust=frame([*mixed, (0, 7)], "user_id friend_id"), distrust=edge_frame([(1, 0)])).dataset.edges
        == 302
    )
    assert load(engine, trust=edge_frame(rising), mutual=True).dataset.trust_edges == 600
    assert load(engine, trust=edge_frame(rising), directed=True).dataset.trust_edges == 300
    assert load(engine, trust=edge_frame([(a, b + 1) for a, b in rising]), append=True).dataset.trust_edges == 600
    assert "contradict" in refusal(load, engine, trust=TRUST, mutual=True, directed=True)
