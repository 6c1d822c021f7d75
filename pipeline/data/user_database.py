"""Connects to the user's own database, to read or to write. Its password goes nowhere else."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from urllib.parse import quote

import sqlalchemy
from sqlalchemy.exc import ArgumentError, SAWarning, SQLAlchemyError

from ..core import TrustrecError, note
from .urls import URL_EXAMPLE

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


class UserDatabase:
    def __init__(self, address: str | Path) -> None:
        """Takes a URL, or the path of an SQLite file."""
        url = sqlalchemy.URL.create("sqlite", database=str(address)) if isinstance(address, Path) else _url(address)
        # Query strings carry passwords too.
        server = sqlalchemy.URL.create(url.drivername, url.username, None, url.host, url.port).render_as_string()
        self.label = f"{server}/{url.database or ''}"
        self.url = url.set(drivername=DRIVERS.get(url.drivername, url.drivername))
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None

    @contextmanager
    def connected(self, verb: str, advice: str) -> Iterator[sqlalchemy.Connection]:
        """What the caller does not commit is rolled back. A failure reads "Could not VERB …: cause. ADVICE"."""
        try:
            with warnings.catch_warnings(record=True, action="always", category=SAWarning) as remarks:
                database = sqlalchemy.create_engine(self.url, poolclass=sqlalchemy.NullPool)
            for remark in remarks:  # such as that SQLite ignores a parameter
                note(f"{self.label}: {str(remark.message).partition(' (Background')[0]}")
            with database.connect() as connection:
                try:
                    yield connection
                except connection.dialect.loaded_dbapi.Error as error:  # from the driver's own cursor
                    raise SQLAlchemyError(str(error)) from None
        except ImportError as error:
            package = PACKAGES.get(module := str(error.name).partition(".")[0], module)
            raise TrustrecError(f"{self.label} needs a driver. Install it with `pip install {package}`.") from None
        except (SQLAlchemyError, TypeError, ValueError) as error:
            cause = self._without_secrets(str(getattr(error, "orig", None) or error).split("\n")[0])
            raise TrustrecError(f"Could not {verb} {self.label}: {cause}. {advice}") from None

    def _without_secrets(self, text: str) -> str:
        hidden = [values for name, values in self.url.normalized_query.items() if SECRET_PARAMETER.search(name)]
        for secret in filter(None, chain([self.url.password], *hidden)):
            spellings = "|".join(map(re.escape, (secret, quote(secret, safe=""))))
            # A short password also occurs by chance, inside the message's own words.
            text = re.sub(spellings if len(secret) > 5 else rf"(?<!\w)({spellings})(?!\w)", "***", text)
        return text


def _url(address: str) -> sqlalchemy.URL:
    try:
        url = sqlalchemy.make_url(address)
    except ArgumentError, ValueError:
        url = None
    # After an unescaped @, or as in `host;password=...`, a password would pass for the host or the database.
    exposed = url and (re.search("[@;=]", f"{url.host}{url.database}") or re.search(r"@[^@]*\?[^=]*@", address))
    if url is None or (exposed and url.get_backend_name() != "sqlite"):
        raise TrustrecError(
            f"The database URL is malformed. Write it as {URL_EXAMPLE}, with %40 for an @ in the password."
        )
    return url
