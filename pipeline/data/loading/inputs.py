"""Reads the tables of each input, and records where the stored data came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...db.engine import rows_of
from ...db.scope import Scope
from ...db.templates import Relation, sql
from ..reading import DISTRUST, EVENTS, RATINGS, TRUST, Reading, Source, read
from .options import LoadOptions

SHAPES = {"ratings": RATINGS, "events": EVENTS, "trust": TRUST, "distrust": DISTRUST}
# The positions of one table's rows start this far after those of the table before it.
STRIDE = 2**40


@dataclass(frozen=True)
class Input:
    """All that was given as ratings, as events, as trust or as distrust."""

    name: str
    # Each table's source, and the options that it was read with.
    requests: "list[tuple[Source, dict[str, Any]]]"
    readings: list[Reading]

    @property
    def stored_as(self) -> str:
        """Events take the place of ratings."""
        return "ratings" if self.name == "events" else self.name

    @property
    def label(self) -> str:
        return " and ".join(reading.label for reading in self.readings)

    @property
    def rows(self) -> int:
        return sum(reading.rows for reading in self.readings)

    @property
    def timed(self) -> bool:
        return any("time" in reading.found for reading in self.readings)

    @property
    def relation(self) -> Relation:
        """The rows of ratings or events, as if their tables were joined end to end."""
        return sql("data/loading/combined", tables=[reading.relation for reading in self.readings], stride=STRIDE)


def read_input(scope: Scope, name: str, sources: "Sequence[Source]", options: LoadOptions, **more: Any) -> Input:
    requests = [
        (source, asked | more) for source, asked in zip(sources, options.for_reader(name, len(sources)), strict=True)
    ]
    return Input(name, requests, [read(scope, source, SHAPES[name], **asked) for source, asked in requests])


def record_origins(scope: Scope, inputs: Sequence[Input], replaced: Sequence[str]) -> None:
    """Brings the rejected rows and the paths of the loaded files up to date."""
    engine = scope.engine
    for stored, column in (("_store.rejected_rows", "list"), ("_store.loaded_files", "input")):
        if replaced and engine.count(stored):
            kept = scope.table("data/loading/kept", stored=stored, column=column, replaced=replaced)
            engine.replace(stored, rows_of(kept))
    read_as = [(given.stored_as, reading) for given in inputs for reading in given.readings]
    for name, reading in read_as:
        if reading.bad_rows:
            rejected = sql("data/loading/rejected_rows", rejected=reading.rejected)
            engine.append("_store.rejected_rows", rejected.bind(input=name, source=reading.label))
    # A name that is not Unicode cannot be stored as text.
    paths = {(name, str(path).encode(errors="replace").decode()) for name, reading in read_as for path in reading.paths}
    if paths:
        engine.append_records("_store.loaded_files", [{"input": name, "path": path} for name, path in sorted(paths)])
