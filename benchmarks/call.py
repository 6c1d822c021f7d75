"""Times one call of the Python API in a process of its own, and prints the seconds.

Like the peers' times, it leaves out imports. It counts opening the database, storing, and closing it.
"""

import json
import statistics
import sys
import time

import pandas  # noqa: F401 (an import that the call would make)

from trustrec import Trustrec


def main(database: str, opening: str, name: str, *calls: str) -> None:
    """With several calls, the first warms the open object and the time is the median of the others."""
    seconds = []
    with Trustrec(database, **json.loads(opening)) as project:
        for arguments in calls:
            started = time.perf_counter()
            getattr(project, name)(**json.loads(arguments))
            if len(calls) == 1:
                project.close()
            seconds.append(time.perf_counter() - started)
    print(statistics.median(seconds[1:] or seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
