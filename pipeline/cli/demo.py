"""The command `demo`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.console import note
from ..core.formats import Format
from .options import (
    FormatOption,
    PageOption,
)
from .predict import show_results


def demo(
    users: Annotated[int, Option(help="How many users to invent.")] = 1000,
    seed: Annotated[int, Option(help="The seed of the generated data.")] = 0,
    output: PageOption = Path("trustrec-demo.html"),
    format: FormatOption = Format.table,
    db: Annotated[Path, Option(help="A new file, or that of an earlier demo.")] = Path("trustrec-demo.duckdb"),
    memory: Annotated[str | None, Option(help="The most memory to use, such as 2GB.")] = None,
    threads: Annotated[int | None, Option(help="The most threads to use (default: all cores).")] = None,
) -> None:
    """Run the whole job on generated data, in a database of its own.

    \b
    trustrec demo --users 5000 --seed 1
    """
    from .terminal import Terminal

    with Terminal(db, memory=memory, threads=threads) as project:
        results = project.demo(users=users, seed=seed, output=output)
    note("\nLeave-one-out errors on the generated data:")
    show_results(results, format)
    note(f"Explore it with `trustrec sql --db {shlex.quote(str(db))}`. The report is {output}.")
