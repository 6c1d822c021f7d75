"""The yardsticks: what DuckDB alone takes for the least that the work needs. Prints the seconds."""

import sys
import time
from pathlib import Path

import duckdb

COPY = "create table ratings as select * from read_csv($path)"
SORT = "create temp table sorted as select item::integer as item, rating::double as rating from ratings order by item"
JOIN = "select sum(a.rating * b.rating) from sorted as a inner join sorted as b using (item)"


def main(name: str, path: str, database: str) -> None:
    Path(database).unlink(missing_ok=True)
    with duckdb.connect(database) as connection:
        connection.execute("set enable_progress_bar = false")
        started = time.perf_counter()
        connection.execute(COPY, {"path": path}).execute("checkpoint")
        if name == "join":
            connection.execute(SORT)
            started = time.perf_counter()
            connection.execute(JOIN).fetchall()
        print(time.perf_counter() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
