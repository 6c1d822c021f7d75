"""Brings a database to the newest schema."""

import io
from importlib.resources import files
from pathlib import Path

import duckdb

from ..core.errors import TrustrecError
from .duck import DuckEngine
from .templates import Query, sql

MIGRATIONS = Path(str(files("trustrec.migrations")))


def revisions() -> list[str]:
    """Read from the file names, since importing Alembic costs more than most commands."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def current_revision(engine: DuckEngine, path: str) -> str | None:
    """None for a database without the schema."""
    try:
        revision = str(engine.record(sql("all_rows", relation="_store.alembic_version"))["version_num"])
    except duckdb.CatalogException:
        return None
    if revision not in revisions():
        raise TrustrecError(
            f"{path} was written by a newer version of trustrec (format {revision}; this one reads up to "
            f"{revisions()[-1]}). Upgrade trustrec, or use another --db."
        )
    return revision


def upgrade(engine: DuckEngine, current: str | None, path: str) -> None:
    from alembic import command
    from alembic.config import Config

    script = io.StringIO()
    config = Config(output_buffer=script)
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, f"{current or 'base'}:{revisions()[-1]}", sql=True)
    try:
        with engine.stage():
            engine.execute(sql("db/schema"))
            engine.execute(Query("migrations", script.getvalue()))
    except duckdb.CatalogException as error:
        raise TrustrecError(
            f"{path} has a table or view with a name that trustrec needs ({str(error).splitlines()[0]}). "
            "Rename it, or use another --db."
        ) from None
