"""What a load tells its user."""

from dataclasses import dataclass, field

from ...core.terms import option
from ..dataset import Dataset
from ..reading import Reading


@dataclass(frozen=True)
class RatingCounts:
    ratings: int
    users: int
    items: int
    events: int | None
    repeats: int
    zero_counts: int


@dataclass(frozen=True)
class EdgeCounts:
    repeats: int
    self_edges: int
    zero_weights: int
    overlaps: int
    mirrored: int
    # None where the weights were not rescaled.
    trust_divisor: float | None
    distrust_divisor: float | None


@dataclass(frozen=True)
class LoadSummary:
    dataset: Dataset
    readings: list[tuple[str, Reading]]
    # None where none were loaded this time.
    rating_counts: RatingCounts | None
    edge_counts: EdgeCounts | None
    # If so, the caller removes whatever was built from the earlier edges.
    edges_changed: bool
    # Doubts, and what became of the data that was there before.
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [line for name, reading in self.readings for line in _reading(name, reading)]
        return "\n".join([*lines, *self._ratings(), *self._edges(), *self.notes])

    def _ratings(self) -> list[str]:
        data, counts = self.dataset, self.rating_counts
        if counts is None:
            return []
        if counts.events:
            return [
                f"Loaded {counted(counts.events, 'event')} in {counted(data.ratings, 'pair')} of "
                f"{counted(counts.users, 'user')} and {counted(counts.items, 'item')}.",
                *_dropped({"zero count": counts.zero_counts}),
            ]
        return [
            f"Loaded {counted(data.ratings, 'rating')} by {counted(counts.users, 'user')} of "
            f"{counted(counts.items, 'item')}, on a scale of {data.scale_min:g} to {data.scale_max:g} "
            f"in steps of {data.scale_step:g}.",
            *_dropped({"repeat": counts.repeats}),
        ]

    def _edges(self) -> list[str]:
        data, counts = self.dataset, self.edge_counts
        if counts is None:
            return []
        lines = [
            f"Loaded {data.trust_edges:,} trust and {data.distrust_edges:,} distrust edges.",
            *_dropped({"repeat": counts.repeats, "self-edge": counts.self_edges, "zero weight": counts.zero_weights}),
        ]
        if counts.overlaps:
            lines.append(f"  {counted(counts.overlaps, 'overlap')}: a pair in both lists counts as distrust")
        if counts.mirrored:
            lines.append(f"  mirrored {counted(counts.mirrored, 'row')}, to hold both ways")
        if counts.trust_divisor:
            lines.append(f"  weights divided by {counts.trust_divisor:g}")
        if counts.distrust_divisor:
            lines.append(f"  the distrust list's weights divided by {counts.distrust_divisor:g}")
        return lines


def _reading(name: str, reading: Reading) -> list[str]:
    lines = [
        f"Read {counted(reading.rows, 'row')} of {name} from {reading.label} ({reading.form}).",
        f"  columns: {reading.columns}",
    ]
    if reading.left_out:
        lines.append(f"  left out: {', '.join(reading.left_out)}")
    if reading.doubtful_word:
        again = f"load again with {option('encoding')}"
        lines.append(f"  the encoding is a guess: if {reading.doubtful_word!r} is garbled, {again}")
    if reading.unguarded:
        lines.append(f"  took the apostrophe of a CSV export off {counted(reading.unguarded, 'id')}")
    if reading.placeholder_ids:
        rows = counted(reading.placeholder_ids, "row")
        lines.append(f"  NULL or NA counts as an id in {rows}: remove those in which it means that there is none")
    if reading.comments:
        lines.append(f"  passed over {counted(reading.comments, 'comment or header line')}")
    if reading.misprints:
        lines.append(f"  read {counted(reading.misprints, 'rating')} of 6 as 5")
    if reading.bad_rows:
        lines.append(
            f"  skipped {counted(reading.bad_rows, 'bad row')} (see rejected_rows), from {reading.first_bad_row}"
        )
    return lines


def _dropped(counts: dict[str, int]) -> list[str]:
    named = [counted(number, noun) for noun, number in counts.items() if number]
    latest = " (the latest is kept)" if counts.get("repeat") else ""
    return [f"  dropped {', '.join([named[0] + latest, *named[1:]])}"] if named else []


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
