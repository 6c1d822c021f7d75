"""What a caller asks of the reader."""

from dataclasses import dataclass

from .shapes import Shape


@dataclass(frozen=True)
class Published:
    """The fixed layout of a published file with tabs and no header."""

    columns: str
    # A row needs this many fields, and may have more. The last row may be cut short.
    fields: int
    misprint: tuple[int, int] | None = None  # a value, and what to read it as
    scale: tuple[float, float] | None = None


@dataclass(frozen=True)
class Request:
    shape: Shape
    # `ratings` where the command has --ratings-columns and its kin, so that messages can name them.
    option: str | None = None
    columns: str | None = None
    part: str | None = None
    separator: str | None = None
    encoding: str | None = None
    time_format: str | None = None
    published: Published | None = None
    scale: tuple[float, float] | None = None
    skip_bad_rows: bool = False
    allow_empty: bool = False
    # A table of only ids passes for ratings, all of 1.
    allow_no_values: bool = False
    # Take off the apostrophes that a CSV export puts before ids such as `=1+1`.
    unguard: bool = False

    def fix(self, with_option: str, otherwise: str) -> str:
        """The advice that fits the command. `--*` stands for the input's own option."""
        return with_option.replace("--*", f"--{self.option}") if self.option else otherwise
