"""Runs epinions-signed on two local executors, checks it against tests/expected, and prints times and shuffle sizes.

python tests/spark/measure.py FOLDER_OF_THE_DATA_SETS
"""

import logging
import sys
import tempfile
import time
from pathlib import Path

import local_cluster
import pandas as pd

from trustrec import Trustrec

NAME = "epinions-signed"
CONFLICTS = 2_322_706


def expected(name):
    figures = pd.read_csv(Path(__file__).parents[1] / "expected" / f"{name}.csv")
    return figures[(figures.data == NAME) & (figures.conflicts == "any")]


def run(project, data):
    """Each stage notes its own time."""
    print(project.load(data / "ratings.csv.gz", data / "soc-sign-epinions.txt.gz"))
    reach = project.propagate(2)
    results = project.predict()
    for row in expected("propagation").query("horizon == 2").itertuples():
        found = reach[reach.network == row.network]
        assert (found.trusted.sum(), found.distrusted.sum()) == (row.trusted, row.distrusted), found
    assert reach[reach.network == "signed"].dropped.sum() == CONFLICTS
    columns = ["method", "ratings", "predicted", "mae", "rmse", "bias"]
    found, figures = (
        rows[columns].reset_index(drop=True) for rows in (results.query("segment == 'all'"), expected("leave_one_out"))
    )
    pd.testing.assert_frame_equal(found, figures, check_dtype=False, rtol=0, atol=1e-5)
    print(f"The reach and all {len(found)} methods match tests/expected.")


def steps(session):
    rows = [
        {
            "step": statement.template,
            "seconds": statement.seconds,
            "cpu_seconds": statement.total("Executor CPU Time") / 1e9,
            "shuffle_mb": statement.total("Shuffle Write Metrics", "Shuffle Bytes Written") / 1e6,
            "shuffle_rows": statement.total("Shuffle Write Metrics", "Shuffle Records Written"),
            "spill_mb": statement.total("Disk Bytes Spilled") / 1e6,
            "written_mb": statement.total("Output Metrics", "Bytes Written") / 1e6,
            "written_rows": statement.total("Output Metrics", "Records Written"),
        }
        for statement in local_cluster.statements(session)
    ]
    return pd.DataFrame(rows).groupby("step", sort=False).sum().round(1)


def main():
    data = Path(sys.argv[1]).resolve() / NAME
    logging.basicConfig(format="%(message)s", stream=sys.stdout)
    logging.getLogger("trustrec").setLevel(logging.INFO)
    with tempfile.TemporaryDirectory() as folder:
        print("DuckDB")
        with Trustrec(Path(folder) / "trustrec.duckdb") as project:
            run(project, data)
        print(f"DuckDB took {time.process_time():.0f} s of CPU.\n\nSpark")
        with local_cluster.start(Path(folder), megabytes=3072, partitions=32) as session:
            try:
                run(Trustrec(spark=session, warehouse=Path(folder) / "warehouse"), data)
            finally:
                print(steps(session).to_string())
        print(f"The warehouse is {sum(f.stat().st_size for f in Path(folder).glob('warehouse/*/*/*')) / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
