"""Runs `study` on generated data whose truth is known, and prints how often each verdict came."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from trustrec import Trustrec

WORLDS = ("nothing", "degrees", "planted", "rivals", "foes")
USERS, ITEMS, CIRCLES, RATED = 1000, 100, 10, 8


def generated(world: str, seed: int, *, distrust: bool = True) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Ratings and edges. In every world, users fall into circles, each with a taste and ten items that it favours.

    A rating is 3.5, plus the user's leniency, the circle's taste for the item and noise, each with a standard
    deviation of 0.5. Users state 1 to 12 trust edges and 0 to 5 distrust edges.

    nothing: the targets are random.
    degrees: the targets are random, but a user's leniency follows from the number of that user's edges.
    planted: users trust their own circle, and distrust the circle of opposite taste.
    rivals: trust is random, and all favour the same items. Users distrust up to 8 earlier users of opposite taste,
        and avoid what those like.
    foes: trust is random. Users distrust 2 to 12 users of opposite taste.
    """
    draw = np.random.default_rng([WORLDS.index(world), seed])
    circle, degrees = np.arange(USERS) % CIRCLES, {1: draw.integers(1, 13, USERS), -1: draw.integers(0, 6, USERS)}
    if world == "foes":
        degrees[-1] = 2 * (degrees[-1] + 1)
    taste = np.repeat(draw.normal(0, 0.5, (CIRCLES // 2, ITEMS)), 2, axis=0) * np.resize([1, -1], (CIRCLES, 1))
    leniency = draw.normal(0, 1, USERS) if world != "degrees" else degrees[1] / 3.5 - degrees[-1] / 1.7
    leniency = 0.5 * (leniency - leniency.mean()) / leniency.std()
    ratings, edges, liked = [], [], np.zeros((USERS, ITEMS), bool)
    for user, own in enumerate(circle):
        appeal = np.where(np.arange(ITEMS) % CIRCLES == own, 5.0, 1.0)
        free = np.arange(USERS) != user
        if world == "rivals":
            shunned = draw.permutation(np.flatnonzero(circle[:user] == own ^ 1))[: draw.integers(1, 9)]
            appeal = 1 / (1 + np.arange(ITEMS))
            appeal[liked[shunned].any(axis=0)], free[shunned] = 0, False
            edges += [(user, target, -1) for target in shunned]
        for item in draw.choice(ITEMS, RATED, replace=False, p=appeal / appeal.sum()):
            rating = 3.5 + leniency[user] + taste[own, item] + draw.normal(0, 0.5)
            ratings.append((user, item, float(np.clip(round(2 * rating) / 2, 1, 5))))
            liked[user, item] = ratings[-1][2] >= 3
        for sign in (1, -1) if distrust and world != "rivals" else (1,):
            is_planted = world == "planted" or (world == "foes" and sign < 0)
            fitting = circle == (own if sign > 0 else own ^ 1) if is_planted else True
            targets = draw.choice(np.flatnonzero(free & fitting), degrees[sign][user], replace=False)
            free[targets] = False
            edges += [(user, target, sign) for target in targets]
    return (
        pd.DataFrame(ratings, columns=["user_id", "item_id", "rating"]),
        pd.DataFrame(edges, columns=["source", "target", "weight"]),
    )


def verdicts(world: str, seed: int) -> pd.DataFrame:
    with Trustrec(":memory:", threads=1) as project, tempfile.TemporaryDirectory() as folder:
        project.load(*generated(world, seed), scale="1:5", directed=True)
        return project.study(Path(folder) / "report.html", split="holdout:0.3", seed=seed)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.simulation", description=__doc__)
    parser.add_argument("world", choices=WORLDS)
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    found = pd.concat(verdicts(options.world, seed).assign(seed=seed) for seed in range(options.seeds))
    print(f"any verdict, in any segment: helps, on {found[found.verdict == 'helps'].seed.nunique()} seeds")
    for (task, question), overall in found[found.segment == "all"].groupby(["task", "question"]):
        counts = ", ".join(f"{verdict} on {seeds}" for verdict, seeds in overall.verdict.value_counts().items())
        print(f"{task}, {question}: {counts}; mean gain {overall.gain.mean():.1%}")


if __name__ == "__main__":
    main()
