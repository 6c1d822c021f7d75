"""Generated ratings and edges, for the demo."""

from pathlib import Path

from ..core import TrustrecError
from ..db import DuckEngine, sql, stage

FEWEST_USERS = 20
COMMUNITY_SIZE = 100


def generate(engine: DuckEngine, folder: Path, *, users: int = 2000, seed: int = 0) -> tuple[Path, Path]:
    """Writes ratings.csv and trust.csv into `folder`, replacing any there, and returns their paths.

    The data holds communities with their own tastes, cold users, controversial items and bad actors.
    It depends on `users` and `seed` alone.
    """
    if users < FEWEST_USERS:
        raise TrustrecError(f"Cannot generate communities from {users} users. Ask for {FEWEST_USERS} or more.")
    settings = {
        "seed": int(seed),
        "users": int(users),
        "items": max(100, users // 2),
        "communities": max(2, users // COMMUNITY_SIZE),
    }
    folder.mkdir(parents=True, exist_ok=True)
    ratings, trust = folder / "ratings.csv", folder / "trust.csv"
    with stage(engine) as scope:
        people = scope.table("data/generate/people", **settings)
        for path in (ratings, trust):
            rows = scope.view(f"data/generate/{path.stem}", people=people, **settings)
            engine.execute(sql("data/exporting/copy", rows=rows, kind="csv").bind(output_path=str(path.absolute())))
    return ratings, trust
