"""What a load tells its user."""

from dataclasses import dataclass

from ...core import option
from ..dataset import Dataset
from ..reading import Reading


@dataclass(frozen=True)
class LoadSummary:
    dataset: Dataset
    readings: list[tuple[str, Reading]]
    # If so, the caller removes whatever was built from the earlier edges.
    edges_changed: bool
    # What was stored and dropped, doubts, and what became of the data that was there before.
    notes: list[str]

    def __str__(self) -> str:
        return "\n".join([*(_described(name, reading) for name, reading in self.readings), *self.notes])


def paragraph(headline: str, *details: tuple[object, str]) -> str:
    """Each detail is a condition, and a line that is shown below the headline if it holds."""
    return "\n  ".join([headline, *(line for holds, line in details if holds)])


def dropped(repeats: int, others: dict[str, int]) -> tuple[object, str]:
    """The detail that counts the rows which were not stored."""
    named = [f"{counted(repeats, 'repeat')} (the latest is kept)"] if repeats else []
    named += [counted(number, noun) for noun, number in others.items() if number]
    return named, f"dropped {', '.join(named)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _described(name: str, read: Reading) -> str:
    garbled = f"if {read.doubtful_word!r} is garbled, load again with {option('encoding')}"
    placeholders = f"{counted(read.placeholder_ids, 'row')}: remove those in which it means that there is none"
    return paragraph(
        f"Read {counted(read.rows, 'row')} of {name} from {read.label} ({read.form}).",
        (read.rows, f"columns: {read.columns}"),
        (read.left_out and name != "items", f"left out: {', '.join(read.left_out)}"),
        (read.doubtful_word, f"the encoding is a guess: {garbled}"),
        (read.unguarded, f"took the apostrophe of a CSV export off {counted(read.unguarded, 'id')}"),
        (read.placeholder_ids, f"NULL or NA counts as an id in {placeholders}"),
        (read.comments, f"passed over {counted(read.comments, 'comment or header line')}"),
        (read.misprints, f"read {counted(read.misprints, 'rating')} of 6 as 5"),
        (read.bad_rows, f"skipped {counted(read.bad_rows, 'bad row')} (see rejected_rows), from {read.first_bad_row}"),
    )
