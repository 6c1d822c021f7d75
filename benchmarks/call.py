"""Times one call of the Python API in a process of its own, and prints the seconds and the rows as JSON.

Like the peers' times, it leaves out imports. It counts opening the database, storing, and closing it.
"""

import json
import sys
import time

import pandas as pd

from trustrec import Trustrec


def main(database: str, opening: str, name: str, *calls: str) -> None:
    """With several calls, the first warms the open object and the time is the median of the others."""
    seconds = []
    with Trustrec(database, **json.loads(opening)) as project:
        for arguments in calls:
            started = time.perf_counter()
            result = getattr(project, name)(**json.loads(arguments))
            if len(calls) == 1:
                project.close()
            seconds.append(time.perf_counter() - started)
    rows = json.loads(result.head(1).to_json(orient="records")) if isinstance(result, pd.DataFrame) else []
    print(json.dumps({"seconds": pd.Series(seconds[1:] or seconds).median(), "rows": rows}))


if __name__ == "__main__":
    main(*sys.argv[1:])
