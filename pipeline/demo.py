"""The whole job on generated data."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from .api.base import Rows
from .core.console import note
from .core.errors import TrustrecError
from .core.settings import check_number
from .data.dataset import Dataset
from .data.generate import generate
from .db.engine import Engine
from .db.spilling import scratch_folder
from .db.storage import IN_MEMORY, open_database
from .db.templates import sql
from .report.stored_runs import SAME_DATA, stored_runs

if TYPE_CHECKING:
    from .api import Project

MOST_USERS = 10**7
SWEPT = "trust_mean@trust,trust_cf@trust,trust_cf@signed"
HELD_OUT = "holdout:0.2"
FITTED = "biases,blend,blend@trust,blend@signed"


def run_demo(project: "Project[Rows]", users: int, seed: int) -> Rows:
    """Takes the place of an earlier demo in the project's database. Returns the default line-up's results."""
    check_number("users", users, 0, MOST_USERS, whole=True)
    check_number("seed", seed, 0, 2**63 - 1, whole=True)
    file, earlier_runs = Path(project.db), []
    if project.db == IN_MEMORY or (file.is_file() and file.stat().st_size):
        with project._open() as engine:
            _refuse_other_data(engine, project.db)
            earlier_runs = [run.id for run in stored_runs(engine)]

    _load_generated(project, users, seed)
    if earlier_runs:
        project.drop_runs(earlier_runs)
        note("Dropped the runs of the earlier demo.")
    project.propagate()
    project.predict(SWEPT, horizon="1,2,3")
    project.predict(FITTED, split=HELD_OUT)
    project.predict(top=10, split=HELD_OUT, predictions=False)
    return project.predict()


def _refuse_other_data(engine: Engine, database: str) -> None:
    loaded = _fingerprints(Dataset.read(engine))
    if any(loaded.values()) and loaded not in engine.records(sql("all_rows", relation="_store.demo")):
        raise TrustrecError(
            f"{database} holds data that the demo did not generate, and is left as it is. Give --db a new file name."
        )


def _load_generated(project: "Project[Rows]", users: int, seed: int) -> None:
    with closing(open_database(IN_MEMORY, write=True)) as scratch, scratch_folder(scratch) as folder:
        ratings, trust = generate(scratch, folder, users=users, seed=seed)
        note(f"The data is generated: {users:,} invented users, from seed {seed}.")
        dataset = project.load(ratings, trust, scale="1:5", generated=True).dataset
    with project._open(write=True) as engine:
        engine.append_records("_store.demo", [_fingerprints(dataset)])
    note(f"{dataset.ratings:,} ratings, {dataset.trust_edges:,} trust and {dataset.distrust_edges:,} distrust edges.")


def _fingerprints(dataset: Dataset) -> dict[str, str | None]:
    return {name: getattr(dataset, name) for name in SAME_DATA}
