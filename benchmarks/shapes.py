"""Writes generated ratings or edges of a shape that real sites have, from a template in sql/shapes/.

python -m benchmarks.shapes celebrity edges.csv '{"users": 20000}'
"""

import json
import sys
from pathlib import Path

import duckdb
from jinja2 import StrictUndefined, Template

from trustrec.core.drafts import replacing


def main(shape: str, output: str, settings: str) -> None:
    template = Template(
        (Path(__file__).parent / "sql" / "shapes" / f"{shape}.sql").read_text(), undefined=StrictUndefined
    )
    with replacing(Path(output)) as draft:
        duckdb.sql(template.render(json.loads(settings))).write_csv(str(draft))


if __name__ == "__main__":
    main(*sys.argv[1:])
