"""Writes a relation, a query or the folds of a split to files."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...core import File, TrustrecError, note, option, unknown
from ...core.drafts import drafts_in
from ...db import DuckEngine, Query, Scope, Table, rows_of, sql, stage
from ...db.queries import as_subquery
from ..dataset import Dataset
from ..splits import Split
from .destination import Destination
from .protection import local_path
from .writing import KINDS, Output, delivery

_SPLIT_FILE = re.compile(rf"((train|test)_\d+|edges)\.({'|'.join(KINDS)})")


def export_rows(engine: DuckEngine, what: Query, to: Destination) -> Table:
    """`what` is a relation's name, or a query."""
    file = None if to.url else Output(engine, to.output or "", raw=to.raw)
    with stage(engine) as scope:
        if re.fullmatch(r"\w+", name := what.text.strip()):
            relations = [relation.lower() for (relation,) in engine.table(sql("db/relations")).rows]
            if name.lower() not in relations:
                raise unknown("relation", name, relations)
            what = rows_of(f'"{name}"')
        if file is None:
            return delivery(engine, to)(scope, as_subquery(scope, what))
        with file.watching():  # a PIVOT runs here
            query = as_subquery(scope, what)
        return Table(["file", "rows"], [(str(to.output), file.write(scope, query))])


def export_split(engine: DuckEngine, split: Split, output: File, kind: str, *, raw: bool) -> Table:
    """The files appear once all are written, and never among those of another split."""
    if split.kind == "loo":
        raise TrustrecError(
            f"Leave-one-out has no training file. Export {option('split', 'kfold:5')}, holdout:0.2 or time:DATE."
        )
    if kind not in KINDS:
        raise unknown(f"{option('type')} value", kind, KINDS)
    folder = _checked_folder(output)
    written = {}
    near = folder if folder.exists() else folder.parent
    with stage(engine) as scope, drafts_in(near) as drafts:
        for name, query in _split_files(scope, split):
            written[f"{name}.{kind}"] = Output(engine, drafts / f"{name}.{kind}", raw=raw).write(scope, query)
        folder.mkdir(exist_ok=True)
        for name in written:
            (drafts / name).rename(folder / name)
    return Table(["file", "rows"], [(str(Path(output) / name), rows) for name, rows in written.items()])


def _checked_folder(output: File) -> Path:
    folder = local_path(output)
    if folder.is_file() or folder.suffix.removeprefix(".") in KINDS:
        raise TrustrecError(f"A split is several files. Give {option('output')} a folder, not {output}.")
    if not folder.parent.is_dir():
        raise TrustrecError(f"The folder above {output} does not exist. Create it, or check {option('output')}.")
    for file in sorted(folder.glob("*")):
        if _SPLIT_FILE.fullmatch(file.name):
            raise TrustrecError(
                f"{output} already holds {file.name}. Give {option('output')} a new folder, or remove that split."
            )
    return folder


def _split_files(scope: Scope, split: Split) -> Iterator[tuple[str, Query]]:
    engine = scope.engine
    dataset = Dataset.read(engine)
    dataset.require_ratings()
    divided = split.divide(scope, dataset, needs_edges=False)
    times, columns = engine.record(sql("data/splits/times")), ["rating"]
    if dataset.events:  # ratings keep to three columns, as libraries of rating prediction expect
        columns += ["events"] * divided.knows_counts + ["rated_at"] * bool(times["first_rating"])
        if not divided.knows_counts:
            note("The counts of events are left out, since they include repeats after the cut.")
    for fold in divided.folds:
        for name, side in (("train", fold.known), ("test", fold.hidden)):
            rows = sql("data/splits/detailed", side=side, with_counts=True) if dataset.events else side
            yield f"{name}_{fold.number}", sql("data/exporting/split_side", side=rows, columns=columns)
    if split.cut and not split.undated_edges_known and times["undated_edges"]:
        declare = option("undated_edges_known", True)
        note(f"The edges are left out: some have no time. To declare those known, add {declare}.")
    elif dataset.edges:
        yield "edges", sql("data/exporting/split_edges", edges=divided.edges)
