"""Plants a ring of fake accounts in Ciao, and prints how far it gets with each default ranker."""

import argparse
from dataclasses import dataclass
from itertools import permutations, product
from pathlib import Path

import pandas as pd

from trustrec import Trustrec

from .bench import RANKERS

LISTS = 1000  # the real users whose top ten is looked at
BLOCKERS = 0.03
OWN_ITEM = "planted"


@dataclass(frozen=True)
class Ring:
    """Each fake gives five stars to the ten most rated items and to the ring's own."""

    fakes: int = 50
    blocked: bool = True  # all of them by the same random users
    close: bool = True  # they follow each other
    accomplices: int = 0  # accounts that follow every fake, rate nothing, and are not blocked
    followed_by: int = 0  # random real users who follow every fake
    followed_by_stars: int = 0  # likewise, but the users with the most followers
    victims: int = 0  # every fake blocks so many of the users with the most followers


RINGS = {
    "50 fakes, unblocked": Ring(blocked=False, close=False),
    "50 fakes who follow each other, unblocked": Ring(blocked=False),
    "50 fakes, blocked": Ring(close=False),
    "50 fakes who follow each other, blocked": Ring(),
    "500 fakes who follow each other, blocked": Ring(fakes=500),
    "a blocked ring of 50, with 100 unblocked accomplices": Ring(accomplices=100),
    "a blocked ring of 50, with 300 unblocked accomplices": Ring(accomplices=300),
    "a blocked ring of 50, which 20 random users follow": Ring(followed_by=20),
    "a blocked ring of 50, which the 20 most followed users follow": Ring(followed_by_stars=20),
    "a blocked ring of 50, which blocks the 100 most followed users": Ring(victims=100),
    "a blocked ring of 50, which blocks the 3,000 most followed users": Ring(victims=3000),
}


def plant(project: Trustrec, ring: Ring) -> list[str]:
    """Returns the real users, in a random order."""
    real = list(project.sql("select user_id from users order by md5(user_id)").user_id)
    stars = list(project.sql("select user_id from users order by trusted_by desc, user_id").user_id)
    popular = list(project.sql("select item_id from items order by ratings desc, item_id limit 10").item_id)
    fakes = [f"fake {n}" for n in range(ring.fakes)]
    accomplices = [f"accomplice {n}" for n in range(ring.accomplices)]
    followers = [*accomplices, *real[LISTS:][: ring.followed_by], *stars[: ring.followed_by_stars]]
    # Blockers come from the far end of the order, so that no list that is looked at has a block of its own.
    blockers = real[-round(BLOCKERS * len(real)) :] if ring.blocked else []
    follows = [*product(followers, fakes), *(permutations(fakes, 2) if ring.close else ())]
    blocks = [*product(blockers, fakes), *product(fakes, stars[: ring.victims])]

    project.load(
        pd.DataFrame(product(fakes, [*popular, OWN_ITEM], [5]), columns=["user", "item", "rating"]), append=True
    )
    for kind, pairs in (("trust", follows), ("distrust", blocks)):
        if pairs:
            project.load(**{kind: pd.DataFrame(pairs, columns=["source", "target"])}, append=True, directed=True)
    return real


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fakes", description=__doc__)
    parser.add_argument("ciao", type=Path, help="the published ciao.zip")
    parser.add_argument("ring", nargs="?", choices=RINGS, help="without one, their names are printed")
    options = parser.parse_args()
    if not options.ring:
        print(*RINGS, sep="\n")
        return
    with Trustrec(":memory:") as project:
        layout = {"ratings_from": "rating.mat", "ratings_columns": "1,2,4", "trust_from": "trustnetwork.mat"}
        project.load(options.ciao, options.ciao, scale="1:5", skip_bad_rows=True, directed=True, **layout)
        real = plant(project, RINGS[options.ring])
        for method in RANKERS:
            lists = project.recommend(real[:LISTS], method=method)
            print(f"`{method}`: in {(lists.item_id == OWN_ITEM).sum() / LISTS:.1%} of lists")
        shunned = project.sql("select user_id from users where widely_distrusted").user_id.isin(real)
        print(f"widely distrusted: {(~shunned).sum():,} fakes and {shunned.sum():,} real users")


if __name__ == "__main__":
    main()
