"""Brings a database to the newest schema."""

import io
from importlib.resources import files
from pathlib import Path

from .engines.duck import DuckEngine
from .templates import Query

MIGRATIONS = Path(str(files(f"{__package__}.migrations")))


def revisions() -> list[str]:
    """Read from the file names, since importing Alembic costs more than most commands."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def upgrade(engine: DuckEngine, current: str | None = None) -> None:
    from alembic import command
    from alembic.config import Config

    script = io.StringIO()
    config = Config(output_buffer=script)
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, f"{current}:head" if current else "head", sql=True)
    with engine.stage():
        engine.execute(Query("migrations", script.getvalue()), "create schema if not exists _store;\n")
