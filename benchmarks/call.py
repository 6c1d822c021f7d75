"""Times one call of the Python API in a process of its own, and prints what it took as JSON.

Like the peers' times, it leaves out imports. It counts opening the database, storing, and closing it.
"""

import json
import resource
import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

import pandas  # noqa: F401 (an import that the call would make)

from trustrec import Trustrec

from .bench import CPU_LIMIT


def watch_spill(database: Path, sizes: list[int]) -> None:
    """DuckDB removes what it spills, so the folder is measured while the call runs."""
    while True:
        with suppress(OSError):
            sizes.append(sum(file.stat().st_size for file in database.parent.glob(f"{database.name}.tmp*/duckdb_*")))
        time.sleep(0.1)


def main(database: str, opening: str, name: str, *calls: str) -> None:
    """With several calls, the first warms the open object and the time is the median of the others."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_LIMIT, CPU_LIMIT + 10))
    seconds, cpu, spilled = [], [], [0]
    Thread(target=watch_spill, args=(Path(database), spilled), daemon=True).start()
    with Trustrec(database, **json.loads(opening)) as project:
        for arguments in calls:
            started, cpu_before = time.perf_counter(), time.process_time()
            getattr(project, name)(**json.loads(arguments))
            if len(calls) == 1:
                project.close()
            seconds.append(time.perf_counter() - started)
            cpu.append(time.process_time() - cpu_before)
    times = {"seconds": statistics.median(seconds[1:] or seconds), "cpu": statistics.median(cpu[1:] or cpu)}
    print(json.dumps(times | {"spilled_gb": max(spilled) / 1e9}))


if __name__ == "__main__":
    main(*sys.argv[1:])
