"""On generated data with a planted effect, each kind of evidence moves the lists of `learned` the right way."""

import random

import pandas as pd
import pytest
from random_data import edge_frame, query

from trustrec import Trustrec

TOPICS, PER_TOPIC, TEACHERS, PUPILS = 10, 16, 200, 40


def generated(cues):
    """Each user has had four items of each of two topics, and goes on to one of them. Only its cue tells which.

    Teachers go on for longer, so the fit sees where they went. Of a pupil, `last:2` hides all that.
    """
    draw, history, edges, pupils = random.Random(0), [], {}, {}

    def items(topic, n):
        return [f"{topic}:{item}" for item in draw.sample(range(PER_TOPIC), n)]

    for cue, n in ((cue, n) for cue in cues for n in range(TEACHERS + PUPILS)):
        user, (wanted, other) = f"{cue} {n}", draw.sample(range(TOPICS), 2)
        ahead, behind = items(wanted, 8), items(other, 4)
        past = behind + ahead[:4] if cue == "recency" else draw.sample(behind + ahead[:4], 8)
        for day, item in enumerate(past + ahead[4 : 8 if n < TEACHERS else 6]):
            rating = 1 if cue == "dislikes" and item in behind else 5
            history.append((user, item, rating, 20 if cue == "counts" and item in ahead else 1, day))
        if cue in ("propagated trust", "blocks", "propagated distrust"):
            sign, source = (1 if cue == "propagated trust" else -1), (user if cue == "blocks" else f"friend of {user}")
            edges |= {(user, f"friend of {user}"): 1, (source, f"fan for {user}"): sign}
            history += [(f"fan for {user}", item, 5, 1, -1) for item in items(wanted if sign > 0 else other, PER_TOPIC)]
        if n >= TEACHERS:
            pupils[user] = (cue, str(wanted), str(other))
    frame = pd.DataFrame(history, columns=["user", "item", "rating", "count", "time"])
    return frame.assign(time=pd.Timestamp(2020, 1, 1) + pd.to_timedelta(frame.time, "D")), edges, pupils


def right_shares(project, pupils, methods):
    """{(method, cue): of the listed items of a pupil's two topics, the share from the one it goes on to}"""
    project.predict(methods, top=5, split="last:2")
    listed = [
        (method, pupils[user][0], topic == pupils[user][1])
        for method, user, topic in query(project, "select method, user_id, split_part(item_id, ':', 1) from lists")
        if user in pupils and topic in pupils[user][1:]
    ]
    return pd.DataFrame(listed, columns=["method", "cue", "is_right"]).groupby(["method", "cue"]).is_right.mean()


@pytest.mark.parametrize(("kind", "cue"), [("ratings", "dislikes"), ("events", "counts"), ("events", "recency")])
def test_the_users_own_history_is_evidence(kind, cue):
    history, _, pupils = generated([cue])
    with Trustrec(":memory:", threads=1) as project:
        project.load(**{kind: history.drop(columns="count" if kind == "ratings" else "rating")})
        shares = right_shares(project, pupils, "learned")
    assert shares["learned", cue] > 0.85


def test_the_network_is_evidence():
    cues = ["blocks", "propagated trust", "propagated distrust"]
    history, edges, pupils = generated(cues)
    with Trustrec(":memory:", threads=1) as project:
        project.load(events=history.drop(columns="rating"), trust=edge_frame(edges))
        shares = right_shares(project, pupils, "learned,learned@signed")
    for cue in cues:
        assert shares["learned", cue] < 0.7 and shares["learned@signed", cue] > shares["learned", cue] + 0.2
