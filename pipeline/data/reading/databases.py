"""Reads a table or a query from the user's own database. Its password goes nowhere else."""

import re
import warnings
from dataclasses import replace
from itertools import chain
from pathlib import Path
from urllib.parse import quote

import sqlalchemy
from sqlalchemy.exc import ArgumentError, SAWarning, SQLAlchemyError

from ...core.console import note
from ...core.errors import TrustrecError
from ...core.terms import call
from .cells import Cells
from .request import Request
from .text import from_rows
from .unpack import choose_part

BATCH_ROWS = 10_000
# The driver that the extra `postgres` installs.
DRIVERS = {"postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
# Drivers whose package is not named like the module that is missing.
PACKAGES = {
    "psycopg": "'psycopg[binary]'",
    "psycopg2": "psycopg2-binary",
    "MySQLdb": "mysqlclient",
    "mysql": "mysql-connector-python",
}
SECRET_PARAMETER = re.compile("pass|pwd|secret|token|key|auth|credential|odbc_connect|dsn", re.IGNORECASE)


def from_database(address: str | Path, request: Request, folder: Path) -> Cells:
    """Takes a URL, or the path of an SQLite file."""
    url = sqlalchemy.URL.create("sqlite", database=str(address)) if isinstance(address, Path) else _url(address)
    # Query strings carry passwords too.
    label = sqlalchemy.URL.create(url.drivername, url.username, None, url.host, url.port).render_as_string()
    label += f"/{url.database or ''}"
    files = (Path(url.database or ""),) if url.get_backend_name() == "sqlite" else ()
    if files and not files[0].is_file():
        raise TrustrecError(f"There is no SQLite file {url.database or ''}. Check the path.")
    try:
        driven = url.set(drivername=DRIVERS.get(url.drivername, url.drivername))
        with warnings.catch_warnings(record=True, action="always", category=SAWarning) as remarks:
            database = sqlalchemy.create_engine(driven, poolclass=sqlalchemy.NullPool)
        for remark in remarks:  # such as that SQLite ignores a parameter
            note(f"{label}: {str(remark.message).partition(' (Background')[0]}")
        # Nothing is committed, so a query cannot change the source.
        with database.connect() as connection:
            if files:
                connection.exec_driver_sql("pragma query_only = on")
            name, statement = _statement(connection, label, request)
            with connection.execute(statement.execution_options(yield_per=BATCH_ROWS)) as rows:
                cells = from_rows(f"{label} ({name})", "database", rows, list(rows.keys()), request, folder)
                return replace(cells, paths=files)
    except ImportError as error:
        package = PACKAGES.get(module := str(error.name).partition(".")[0], module)
        raise TrustrecError(f"{label} needs a driver. Install it with `pip install {package}`.") from None
    except (SQLAlchemyError, TypeError, ValueError) as error:
        cause = str(getattr(error, "orig", None) or error).split("\n")[0]
        hidden = [values for name, values in url.normalized_query.items() if SECRET_PARAMETER.search(name)]
        for secret in filter(None, chain([url.password], *hidden)):
            spellings = "|".join(map(re.escape, (secret, quote(secret, safe=""))))
            # A short password also occurs by chance, inside the message's own words.
            cause = re.sub(spellings if len(secret) > 5 else rf"(?<!\w)({spellings})(?!\w)", "***", cause)
        raise TrustrecError(f"Could not read {label}: {cause}. Check the URL, and the table or query.") from None


def _url(address: str) -> sqlalchemy.URL:
    if address.lower().startswith(("http:", "https:", "ftp:", "s3:", "gs:", "file:")):
        raise TrustrecError(
            "Only database URLs are read. Download the file and pass its path, "
            f"or get a public data set with {call('fetch')}."
        )
    try:
        url = sqlalchemy.make_url(address)
    except (ArgumentError, ValueError):
        url = None
    # After an unescaped @, or as in `host;password=...`, a password would pass for the host or the database.
    exposed = url and (re.search("[@;=]", f"{url.host}{url.database}") or re.search(r"@[^@]*\?[^=]*@", address))
    if url is None or (exposed and url.get_backend_name() != "sqlite"):
        raise TrustrecError(
            "The database URL is malformed. Write it as postgresql://user:password@host/database, "
            "with %40 for an @ in the password."
        )
    return url


def _statement(connection: sqlalchemy.Connection, label: str, request: Request) -> tuple[str, sqlalchemy.Executable]:
    part = request.part
    if part and re.match(r"\s*(--|/\*)|\W*(select|with|values|table)[\s*(]", part, re.IGNORECASE):
        return "query", sqlalchemy.text(part.replace(":", r"\:"))
    schema, _, table = (part or "").rpartition(".")
    inspector = sqlalchemy.inspect(connection)
    if not part or not inspector.has_table(table, schema or None):
        tables = [*inspector.get_table_names(), *inspector.get_view_names()]
        schema, table = "", choose_part(label, "table", tables, part, request)
    everything = sqlalchemy.select(sqlalchemy.text("*"))
    return part or table, everything.select_from(sqlalchemy.table(table, schema=schema or None))
