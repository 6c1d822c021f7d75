"""The report's charts, for the page and as files. They hold names of methods and networks, and no ids."""

import io
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from ..core.settings import SegmentSettings
from .findings import segment_name
from .stored_runs import Records, network_of

# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
GREY, PALE = "#59636e", "#c9d1d9"
NETWORK_COLOURS = {"": GREY, "direct": GREEN, "trust": BLUE, "debugged": PURPLE, "signed": RED}
MOST_BARS = 20
# Without these a file would change from one report to the next.
NO_METADATA = {"svg": ("Creator", "Date", "Format", "Type"), "pdf": ("Creator", "Producer", "CreationDate")}


@dataclass
class Charts:
    as_files: bool
    files: dict[str, bytes] = field(default_factory=dict)

    def add(
        self, name: str, title: str, draw: Callable[..., None], *data: object, size: tuple[float, float] | None = None
    ) -> Markup:
        """The chart as inline SVG. `draw` is one of the functions below, and `size` is in inches."""
        # The salt keeps the ids inside the same from one report to the next.
        with style.context(["default", Path(__file__).with_suffix(".mplstyle"), {"svg.hashsalt": name}]):
            figure = Figure(size)
            draw(axes := figure.subplots(), *data)
            if labels := axes.get_legend_handles_labels()[1]:
                axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2 if draw is sweep else len(labels))
            box = figure.get_tightbbox().padded(0.1)  # bbox_inches="tight" would draw the chart twice
            for ending in NO_METADATA if self.as_files else ["svg"]:
                metadata = dict.fromkeys(NO_METADATA[ending])
                figure.savefig(file := io.BytesIO(), format=ending, bbox_inches=box, metadata=metadata)
                self.files[f"{name}.{ending}"] = file.getvalue()
        # Every chart numbers its groups alike, and a page may not repeat an id.
        inside = re.sub(r'<g id="[^"]*"', "<g", self.files[f"{name}.svg"].decode().partition("<svg")[2])
        return Markup('<figure><svg role="img" aria-label="{}"{}</figure>').format(title, Markup(inside))


def verdicts(axes: Axes, rows: Records) -> None:
    places = range(len(rows))
    gains, lows, highs, shuffled = ([row[name] for row in rows] for name in ("gain", "low", "high", "shuffled_gain"))
    axes.axvline(0, color=GREY, linewidth=1, label="without")
    axes.hlines(places, lows, highs, BLUE, linewidth=1.5)
    axes.plot(gains, places, "o", color=BLUE, label="with (95% interval)")
    if any(gain is not None for gain in shuffled):
        axes.plot(shuffled, places, "D", color=ORANGE, markersize=5, label="shuffled")
    axes.set_yticks(places, [f"{row['question']}, {segment_name(row['segment'])}" for row in rows])
    axes.set(xlabel=f"{rows[0]['task']}: gain in {rows[0]['metric'].upper()} (right is better)")
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.xaxis.set(major_locator=MaxNLocator(5, steps=[1, 2, 5]), major_formatter=lambda gain, _: f"{100 * gain:z.3g}%")


def errors(axes: Axes, results: Records) -> None:
    """A row for each method, since many of them nearly coincide in both error and coverage."""
    ranked = sorted(results, key=lambda row: row["mae"])
    values = [row["mae"] for row in ranked]
    # A few far larger errors would squash the rest, so they stand at the edge with their values.
    fence = values[0] + 2 * (values[3 * len(values) // 4] - values[0]) if len(values) > 4 else math.inf
    edge = values[0] + 1.15 * (max(value for value in values if value <= fence) - values[0])
    for place, (row, value) in enumerate(zip(ranked, values, strict=True)):
        is_beyond = value > edge > values[0]
        axes.plot(edge if is_beyond else value, place, ">" if is_beyond else "o", color=_colour(row["method"]))
        if is_beyond:
            axes.annotate(f"{value:.2f}", (edge, place), (-6, 0), textcoords="offset points", ha="right", va="center")
    axes.set_yticks(range(len(ranked)), [row["method"] for row in ranked])
    axes.set(xlabel="MAE (lower is better)", ylim=(len(ranked) - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(4))
    # Beside it, a bar shows how much of the data each error rests on.
    bars = axes.inset_axes((1.08, 0, 0.45, 1), xlabel="coverage", xlim=(0, 1), ylim=axes.get_ylim(), yticks=[])
    bars.barh(range(len(ranked)), [row["coverage"] for row in ranked], 0.6, color=PALE)
    bars.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])


def sweep(axes: Axes, results: Records, settings: Sequence[str], methods: Sequence[str], metric: str) -> None:
    for method, colour, marker in zip(methods, (BLUE, ORANGE, GREEN, PURPLE), "os^D", strict=False):
        rows = [row for row in results if row["method"] == method]
        steps = ["\n".join(row[name] for name in settings) for row in rows]
        values = [math.nan if row[metric] is None else row[metric] for row in rows]
        axes.plot(steps, values, marker=marker, color=colour, label=method, alpha=0.85)
    labels = {"mae": "MAE (lower is better)", "ndcg": "NDCG (higher is better)"}
    axes.set(xlabel=" and ".join(settings), ylabel=labels.get(metric, metric))
    if metric == "coverage":
        axes.set_ylim(0, 1.03)
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def reach(axes: Axes, network: str, rows: Records) -> None:
    colours = {"trusted": BLUE, "distrusted": RED, "dropped": GREY}
    kinds = [kind for kind in colours if any(row[kind] for row in rows)]
    hops, width = [row["hops"] for row in rows], 0.75 / len(kinds)
    for place, kind in enumerate(kinds):
        pairs, shift = [row[kind] for row in rows], (place - (len(kinds) - 1) / 2) * width
        if len(rows) > MOST_BARS:
            axes.plot(hops, pairs, color=colours[kind], label=kind)
            continue
        bars = axes.bar([hop + shift for hop in hops], pairs, width, color=colours[kind], label=kind)
        if len(rows) <= 4:
            axes.bar_label(bars, fmt=lambda count: EngFormatter(sep="")(float(f"{count:.3g}")), fontsize=8)
    axes.set(xlabel=f"hops in {network}", ylabel="pairs of users", ymargin=0.1)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set(major_locator=MaxNLocator(5, integer=True), major_formatter=EngFormatter(sep=""))


def items(axes: Axes, cells: Records, settings: SegmentSettings) -> None:
    labels = {"rare": f"under {settings.min_ratings} ratings", "other": "not controversial"}
    most = math.log1p(max(cell["item_count"] for cell in cells))
    for kind, colour in {"rare": PALE, "other": BLUE, "controversial": RED}.items():
        if own := [cell for cell in cells if cell["kind"] == kind]:
            sizes = [6 + 90 * (math.log(cell["item_count"]) / most) ** 2 for cell in own]
            spreads, disagreements = ([cell[name] for cell in own] for name in ("stddev", "disagreement"))
            axes.scatter(spreads, disagreements, sizes, colour, alpha=0.7, linewidths=0)
            axes.plot([], [], "o", color=colour, label=labels.get(kind, kind))
    axes.axvline(settings.min_stddev, color=GREY, linestyle=":", linewidth=1)
    axes.axhline(settings.min_disagreement, color=GREY, linestyle=":", linewidth=1)
    axes.set(xlabel="standard deviation", ylabel="disagreement")


def lists(axes: Axes, results: Records) -> None:
    methods = [row["method"] for row in results]
    bars = axes.barh(methods, [row["ndcg"] or 0 for row in results], 0.6, color=list(map(_colour, methods)))
    axes.bar_label(bars, fmt="%.4f", padding=3, fontsize=9)
    axes.set(xlabel=f"NDCG at {results[0]['top']} (higher is better)", xmargin=0.18)
    axes.invert_yaxis()


def _colour(method: str) -> str:
    return NETWORK_COLOURS.get(network_of(method), ORANGE)
