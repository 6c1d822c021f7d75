"""Reads the tables of each input, and records where the stored data came from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...core import Source
from ...db import Engine, Query, Scope, rows_of, sql
from ..reading import Reading, read
from .options import LoadOptions

# The positions of one table's rows start this far after those of the table before it.
STRIDE = 2**40
LOADED_FILES = "_store.loaded_files"


class Input:
    """All the tables that were given for one option, such as `ratings`. Making one reads them."""

    def __init__(self, scope: Scope, name: str, sources: list[Source], options: LoadOptions, **more: Any) -> None:
        self.name = name
        self.stored_as = "ratings" if name == "events" else name
        self.readers: list[Callable[..., Reading]] = [
            partial(read, scope, source, **options.for_reader(name, place), **more)
            for place, source in enumerate(sources)
        ]
        self.readings = [reader() for reader in self.readers]
        self.label = " and ".join(reading.label for reading in self.readings)
        self.rows = sum(reading.rows for reading in self.readings)

    @property
    def relation(self) -> Query:
        """Of ratings or events: the rows of all the tables, as if those were joined end to end."""
        return sql("data/loading/combined", tables=[reading.relation for reading in self.readings], stride=STRIDE)


def record_origins(scope: Scope, inputs: Sequence[Input], replaced: Sequence[str]) -> None:
    """Brings the rejected rows and the paths of the loaded files up to date."""
    engine = scope.engine
    for stored, column in (("_store.rejected_rows", "list"), (LOADED_FILES, "input")):
        if replaced and engine.count(stored):
            kept = scope.table("data/loading/kept", stored=stored, column=column, replaced=replaced)
            engine.replace(stored, rows_of(kept))
    for given in inputs:
        record_files(engine, given.readings, given.stored_as)
        for reading in given.readings:
            if reading.bad_rows:
                rejected = sql("data/loading/rejected_rows", rejected=reading.rejected)
                engine.append("_store.rejected_rows", rejected.bind(input=given.stored_as, source=reading.label))


def record_files(engine: Engine, readings: Sequence[Reading], name: str = "ratings") -> None:
    """No command writes over them until the input `name` is replaced. The files of a run last as its ratings do."""
    # A name that is not Unicode cannot be stored as text.
    paths = {str(path).encode(errors="replace").decode() for reading in readings for path in reading.paths}
    paths |= {reading.label for reading in readings if reading.form == "database"}
    if paths and (new := paths - {row["path"] for row in engine.records(LOADED_FILES) if row["input"] == name}):
        engine.append_records(LOADED_FILES, [{"input": name, "path": path} for path in sorted(new)])
