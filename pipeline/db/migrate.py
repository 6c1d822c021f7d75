"""Brings a database to the newest schema."""

import io
from importlib.resources import files
from pathlib import Path

import duckdb
lazy from alembic import command
lazy from alembic.config import Config

from ..core import TrustrecError, first_line, note, option
from .duck import DuckEngine
from .engine import Engine, rows_of
from .scope import Scope
from .templates import Query, sql

MIGRATIONS = Path(str(files("trustrec.migrations")))


def revisions() -> list[str]:
    """Read from the file names, since importing Alembic costs more than most commands."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def current_revision(engine: DuckEngine, path: str) -> str | None:
    """None for a database without the schema."""
    try:
        revision = str(engine.record("_store.alembic_version")["version_num"])
    except duckdb.CatalogException:
        return None
    refuse_newer(revision, path)
    return revision


def refuse_newer(revision: str, place: str) -> None:
    if revision not in revisions():
        raise TrustrecError(
            f"{place} was written by a newer version of trustrec (format {revision}; this one reads up to "
            f"{revisions()[-1]}). Upgrade trustrec, or keep the data elsewhere."
        )


def upgrade(engine: DuckEngine, current: str | None, path: str) -> None:
    try:
        with engine.stage():
            engine.execute(Query("migrations", alembic_script(current) if current else _script_for_a_new_database()))
            notes = repair(engine, current) if current else []
    except duckdb.CatalogException as error:
        raise TrustrecError(
            f"{path} has a table or view with a name that trustrec needs ({first_line(error)}). "
            f"Rename it, or use another {option('db')}."
        ) from None
    for message in notes:
        note(message)


def alembic_script(current: str) -> str:
    config = Config(output_buffer=(script := io.StringIO()))
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, f"{current}:{revisions()[-1]}", sql=True)
    return script.getvalue()


def _script_for_a_new_database() -> str:
    """What Alembic would run. Importing it would take a quarter of a small load's time."""
    parts = (part.read_text(encoding="utf-8") for part in sorted(MIGRATIONS.glob("versions/*/*.sql")))
    return "\n".join([sql("db/schema", revision=revisions()[-1]).text, *parts])


def repair(engine: Engine, current: str) -> list[str]:
    """Corrects rows that an older format stored, on any engine. Returns what to tell the user of each repair.

    A repair is a folder in `versions/NNNN/repairs`. If its `found.sql` has rows, every other file gives the new rows
    of the table that it is named after, and can read those as `found`.
    """
    notes = []
    for revision in revisions()[revisions().index(current) + 1 :]:
        for folder in sorted(MIGRATIONS.glob(f"versions/{revision}/repairs/*/")):
            texts = {file.stem: file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.sql"))}
            prefix = f"with found as (\n{texts.pop('found')})\n"
            for found in engine.records(Query("repair", f"{prefix}select distinct note from found")):
                with Scope(engine) as scope:
                    rows = {table: scope.table(Query(table, prefix + text)) for table, text in texts.items()}
                    for table, new in rows.items():
                        engine.replace(f"_store.{table}", rows_of(new))
                notes.append(found["note"])
    return notes
