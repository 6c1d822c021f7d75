"""Finds and drops the runs that are stored."""

from collections.abc import Iterable, Mapping

from ..core import TrustrecError, call
from ..db import Scope, duckdb_only, sql


def look_up[Found](runs: Mapping[int, Found], run_id: int) -> Found:
    if run_id not in runs:
        raise TrustrecError(f"There is no run {run_id}. {call('runs')} lists them.")
    return runs[run_id]


def drop_runs(scope: Scope, run_ids: Iterable[int]) -> None:
    engine = duckdb_only(scope.engine, "Dropping a run")
    runs = {run["run_id"]: run for run in engine.records("runs")}
    for run_id in run_ids:
        engine.execute(sql("evaluate/runs/drop", run_id=look_up(runs, run_id)["run_id"]))
