"""Generated ratings of the size and shape of Extended Epinions, by the users of its real signed graph.

python -m benchmarks.full_size soc-sign-epinions.txt.gz ratings.csv --fraction 0.1
"""

import argparse
from pathlib import Path

import duckdb
from jinja2 import FileSystemLoader

from trustrec.db.duck import DuckEngine
from trustrec.db.templates import SQL_FOLDER, Query, environment

REVIEWS = 755_760


def generate_full_size(graph: Path, output: Path, *, fraction: float = 1, seed: int = 0) -> Path:
    """Writes `user,item,rating` to `output`, which appears only when it is whole.

    `fraction` keeps that share of the items with all their ratings, so ratings and pairs scale alike.
    """
    templates = environment().overlay(loader=FileSystemLoader([Path(__file__).parent / "sql", SQL_FOLDER]))

    def query(name: str, **settings: object) -> Query:
        return Query(name, templates.get_template(f"{name}.sql").render(settings, seed=int(seed)))

    partial = output.with_name(f"{output.name}.partial")
    with duckdb.connect(config={"memory_limit": "4GB"}) as connection:
        engine = DuckEngine(connection)
        engine.define("raters", query("full_size/raters").bind(graph=str(graph)))
        write = query("data/generate/write", rows="full_size/ratings.sql", items=round(REVIEWS * fraction))
        engine.execute(write.bind(path=str(partial)))
    return partial.replace(output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=Path, help="SNAP's soc-sign-epinions.txt.gz")
    parser.add_argument("output", type=Path)
    parser.add_argument("--fraction", type=float, default=1)
    parser.add_argument("--seed", type=int, default=0)
    generate_full_size(**vars(parser.parse_args()))
