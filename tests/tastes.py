"""Generated data with enough taste in it to fit `learned`, and one fit to it that the tests share."""

import random
import tempfile
from functools import cache
from itertools import product
from pathlib import Path

import pandas as pd
from random_data import GRADES, SCALE, edge_frame, keyed, rating_frame, rows

from trustrec import Trustrec

TOPICS, PER_TOPIC, PEOPLE = 8, 25, 160
EVERY_ITEM = 10**6
FAKES = [f"fake{n}" for n in range(8)]


def generated():
    """Each user mostly likes one topic and trusts its fans, and dislikes another and blocks its fans.

    The fakes follow each other and are widely distrusted, but u0 trusts one. Twenty users have an item of their own.
    """
    draw, ratings, edges = random.Random(0), {}, {}
    for user in range(PEOPLE):
        liked, disliked = user % TOPICS, (user + draw.randint(1, TOPICS - 1)) % TOPICS
        for _ in range(draw.randint(8, 36)):
            topic = draw.choice([liked] * 5 + [disliked] + [draw.randrange(TOPICS)] * 3)
            item = topic + TOPICS * int(PER_TOPIC * draw.random() ** 2)
            ratings[f"u{user}", f"i{item}"] = draw.choice({liked: (4, 5), disliked: (1, 2)}.get(topic, (3, 4)))
        for topic, sign in [(liked, 1)] * draw.randrange(5) + [(disliked, -1)] * draw.randrange(3):
            if (other := topic + TOPICS * draw.randrange(PEOPLE // TOPICS)) != user:
                edges[f"u{user}", f"u{other}"] = sign * draw.choice(GRADES)
    ratings |= {(f"u{user}", f"own{user}"): 5 for user in range(20)}
    ratings |= dict.fromkeys(product(FAKES, ["i0", "i1", "i2", "i3", "spam"]), 5)
    edges |= {(a, b): 1 for a, b in product(FAKES, FAKES) if a != b} | {("u0", FAKES[0]): 1, ("silent", "u3"): 1}
    edges |= {(f"u{user}", fake): -1 for user, fake in product(range(100, 112), FAKES)}
    return ratings, edges, {pair: pd.Timestamp(2020, 1, 1) + pd.Timedelta(days=draw.randrange(99)) for pair in ratings}


RATINGS, EDGES, TIMES = generated()


def fitted_to(ratings=RATINGS, edges=EDGES, methods=None, *, times=TIMES, db=":memory:"):
    project = Trustrec(db, threads=1)
    project.load(rating_frame(ratings, times), edges and edge_frame(edges), scale=SCALE)
    project.fit(methods)
    return project


@cache
def _stored():
    with tempfile.TemporaryDirectory() as folder:
        fitted_to(methods="learned@direct,learned@signed", db=(path := Path(folder) / "fitted.duckdb")).close()
        return path.read_bytes()


def fitted(folder):
    """A new copy of a database with `learned@direct` and `learned@signed` stored."""
    (path := folder / "fitted.duckdb").write_bytes(_stored())
    return Trustrec(path, threads=1)


def scores_of(lists):
    return keyed(rows(lists[["user_id", "item_id", "score"]]), 2)
