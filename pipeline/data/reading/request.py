"""What a caller asks of the reader."""

from dataclasses import dataclass

from ...core import option
from ...db import Relation
from ...db.queries import mentions, reads_as_query
from .shapes import Shape


@dataclass(frozen=True)
class Published:
    """The fixed layout of a published file with tabs and no header."""

    columns: str
    fields: int  # A row needs this many, and may have more. The last row may be cut short.
    misprint: tuple[int, int] | None = None  # a value, and what to read it as
    scale: tuple[float, float] | None = None


@dataclass(frozen=True)
class Request:
    shape: Shape
    option: str | None = None  # `ratings`, where the command has --ratings-columns and --ratings-from
    filter: str | None = None  # `exclude`, where the command has only --exclude-from
    columns: str | None = None
    part: str | None = None  # a file in an archive, a sheet, a variable, a table or a query
    separator: str | None = None
    encoding: str | None = None
    time_format: str | None = None
    published: Published | None = None
    scale: tuple[float, float] | None = None
    skip_bad_rows: bool = False
    allow_empty: bool = False
    keep_others: bool = False  # the cells of the columns that are left out come along, as the array `others`
    allow_no_values: bool = False  # a table of only ids passes for ratings of 1
    known_users: Relation | None = None  # its `user_id` counts as known, beside the stored ones

    @property
    def query(self) -> str | None:
        """The part, if it is a query over a file, unlike the name of a sheet or of a file in an archive."""
        return self.part if self.part and reads_as_query(self.part) and mentions(self.part, "file") else None

    def own(self, kind: str, value: str | None = None) -> str:
        """This input's own option, such as --ratings-columns."""
        return option(f"{self.option or self.filter}_{kind}", value)

    def if_load(self, advice: str, otherwise: str = "") -> str:
        """Only `load` has options for reading, so advice that names one fits no other command."""
        return advice if self.option else otherwise
