"""Where a call's rows go."""

import os
from dataclasses import dataclass, field

from ...core import File, TrustrecError, option, refuse_options
from ..urls import URL_EXAMPLE, url_in


@dataclass(frozen=True)
class Destination:
    """Back to the caller without an `output`. Otherwise into that file, or into `table` at that URL."""

    output: File | None = field(default=None, repr=False)  # it may hold a password
    table: str | None = None
    raw: bool = False

    def __post_init__(self) -> None:
        if self.url and not self.table:
            raise TrustrecError(f"{option('output')} is a URL. Name the database's table with {option('table')}.")
        if self.url:
            refuse_options("The rows go to a table", raw=self.raw)
        elif self.table is not None:
            raise TrustrecError(
                f"{option('table')} needs a database in {option('output')}, such as sqlite:///shop.db, "
                f"{URL_EXAMPLE} or env:SHOP_URL."
            )
        elif self.raw and self.output is None:
            raise TrustrecError(f"{option('raw')} is for a CSV file. Add {option('output')}, or leave it out.")

    @property
    def url(self) -> str | None:
        return None if self.output is None else url_in(os.fspath(self.output))
