"""Generated ratings of the size and shape of Extended Epinions, by the users of its real signed graph.

python -m benchmarks.full_size soc-sign-epinions.txt.gz ratings.csv --fraction 0.1
"""

import argparse
from pathlib import Path

import duckdb
from jinja2 import FileSystemLoader

from trustrec.core.drafts import replacing
from trustrec.db.duck import DuckEngine
from trustrec.db.scope import Scope
from trustrec.db.templates import SQL_FOLDER, Query, environment, sql

REVIEWS = 755_760


def generate_full_size(graph: Path, output: Path, *, fraction: float = 1, seed: int = 0) -> Path:
    """Writes `user,item,rating` to `output`, which appears only when it is whole.

    `fraction` keeps that share of the items with all their ratings, so ratings and pairs scale alike.
    """
    templates = environment().overlay(loader=FileSystemLoader([Path(__file__).parent / "sql", SQL_FOLDER]))

    def query(name: str, **settings: object) -> Query:
        return Query(name, templates.get_template(f"{name}.sql").render(settings, seed=int(seed)))

    with duckdb.connect(config={"memory_limit": "4GB"}) as connection, replacing(output) as draft:
        scope = Scope(DuckEngine(connection))
        raters = scope.table(query("full_size/raters").bind(graph=str(graph)))
        ratings = query("full_size/ratings", raters=raters, items=round(REVIEWS * fraction))
        scope.engine.execute(sql("data/exporting/copy", rows=ratings, kind="csv").bind(output_path=str(draft)))
    return output


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=Path, help="SNAP's soc-sign-epinions.txt.gz")
    parser.add_argument("output", type=Path)
    parser.add_argument("--fraction", type=float, default=1)
    parser.add_argument("--seed", type=int, default=0)
    generate_full_size(**vars(parser.parse_args()))
