"""Loads generated data for the demo, which replaces nothing but an earlier demo."""

from ..core import TrustrecError, note, option
from ..core.settings import check_number
from ..db import Scope
from ..db.database import Database
from ..db.spilling import scratch_folder
from ..db.storage import scratch_engine
from .dataset import Dataset
from .generate import generate
from .loading import LoadOptions, load

MOST_USERS = 10**7


def check_demo(database: Database, users: int, seed: int) -> None:
    check_number("users", users, 0, MOST_USERS, whole=True)
    check_number("seed", seed, 0, 2**63 - 1, whole=True)
    if database.is_empty:
        return
    with database.open() as engine:
        loaded = _fingerprints(Dataset.read(engine))
        if any(loaded.values()) and loaded not in engine.records("_store.demo"):
            raise TrustrecError(
                f"{database.path} holds data that the demo did not generate, and is left as it is. "
                f"Give {option('db')} a new file name."
            )


def load_generated(scope: Scope, users: int, seed: int) -> None:
    with scratch_engine() as apart, scratch_folder(apart) as folder:
        ratings, trust = generate(apart, folder, users=users, seed=seed)
        note(f"The data is generated: {users:,} invented users, from seed {seed}.")
        dataset = load(scope, {"ratings": ratings, "trust": trust}, LoadOptions(scale="1:5", generated=True)).dataset
    scope.engine.append_records("_store.demo", [_fingerprints(dataset)])
    note(f"{dataset.ratings:,} ratings, {dataset.trust_edges:,} trust and {dataset.distrust_edges:,} distrust edges.")


def _fingerprints(dataset: Dataset) -> dict[str, str | None]:
    return {"ratings_fingerprint": dataset.ratings_fingerprint, "edges_fingerprint": dataset.edges_fingerprint}
