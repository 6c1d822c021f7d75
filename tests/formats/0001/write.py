"""Wrote the archives in this folder. Run it here with version 0.1.0 and its Spark extra; the result never changes."""

import lzma
import shutil
import tempfile
from pathlib import Path

import pandas as pd

from trustrec import Trustrec, __version__

assert __version__ == "0.1.0"
FILES = {"ratings": "ratings.csv", "trust": "trust.csv", "distrust": "blocks.csv", "skip_bad_rows": True}
WEIGHTED = FILES | {"trust": "weighted.csv"}


def full(project):
    project.load(**FILES | {"ratings": "test.csv"})
    project.predict("item_mean")
    project.load(**FILES)
    project.propagate(2, "direct,trust,debugged,signed,moletrust,tidaltrust", decay="exponential")
    project.predict("cf,trust_cf@signed")
    project.predict("item_mean", test="test.csv")
    project.predict("popular,mixed@direct", top=3)
    project.predict("trust_mean@trust", split="time:2020-06-01")
    project.sql(
        "create table notes as select 'mine' as note; create view liked as select * from ratings where rating = 5;"
        "create view my_runs as select * from runs",
        write=True,
    )


def weighted(project):
    """Its blocks weigh -0.01."""
    project.load(**WEIGHTED)
    project.predict("trust_mean@signed")


def likes(project):
    project.load(pd.DataFrame({"user": ["a", "a", "b"], "item": ["x", "y", "x"], "rating": 1}))


with tempfile.TemporaryDirectory() as temporary:
    for fill in (full, weighted, likes):
        path = Path(temporary, f"{fill.__name__}.duckdb")
        with Trustrec(path) as project:
            fill(project)
        Path(f"{path.name}.xz").write_bytes(lzma.compress(path.read_bytes()))
    with Trustrec(engine="spark", master="local[1]", warehouse=Path(temporary, "warehouse")) as project:
        project.load(**FILES)
        project.predict("item_mean", segment="all")
        shutil.make_archive("warehouse", "xztar", project.db)
        weighted(project)
        shutil.make_archive("weighted_warehouse", "xztar", project.db)
