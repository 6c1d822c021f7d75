"""The report's charts, as inline SVG. They hold names of methods and networks, and no ids."""

import io
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from ..core.settings import SegmentSettings
from .stored_runs import network_of
from .tables import Records

# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
GREY, PALE = "#59636e", "#c9d1d9"
NETWORK_COLOURS = {"": GREY, "direct": GREEN, "trust": BLUE, "debugged": PURPLE, "signed": RED}
MOST_BARS = 20


def svg(title: str, draw: Callable[..., None], *data: object, size: tuple[float, float] | None = None) -> Markup:
    """`draw` is one of the functions below, and `size` is in inches."""
    text = io.StringIO()
    # The salt keeps the ids inside the same from one report to the next.
    with style.context(["default", Path(__file__).with_suffix(".mplstyle"), {"svg.hashsalt": title}]):
        figure = Figure(size)
        draw(axes := figure.subplots(), *data)
        if labels := axes.get_legend_handles_labels()[1]:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2 if draw is by_horizon else len(labels))
        box = figure.get_tightbbox().padded(0.1)  # bbox_inches="tight" would draw the chart twice
        figure.savefig(text, bbox_inches=box, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    # Every chart numbers its groups alike, and a page may not repeat an id.
    inside = re.sub(r'<g id="[^"]*"', "<g", text.getvalue().partition("<svg")[2])
    return Markup('<figure><svg role="img" aria-label="{}"{}</figure>').format(title, Markup(inside))


def error_against_coverage(axes: Axes, results: Records) -> None:
    """Names stand in a column in the order of their errors, since many points nearly coincide."""
    ranked = sorted(results, key=lambda row: row["mae"])
    errors = [row["mae"] for row in ranked]
    # A few far larger errors would squash the rest, so they stand at the top edge with their values.
    upper_quartile = errors[3 * len(errors) // 4]
    fence = upper_quartile + (upper_quartile - errors[0]) / 2 or math.inf
    edge = errors[0] + 1.1 * (max(error for error in errors if error <= fence) - errors[0])
    for rank, row in enumerate(ranked):
        is_beyond = row["mae"] > max(fence, edge) and edge > errors[0]
        point, colour = (row["coverage"], edge if is_beyond else row["mae"]), _colour(row["method"])
        axes.plot(*point, "^" if is_beyond else "o", color=colour, markeredgecolor="white", markersize=7)
        name = f"{row['method']} ({row['mae']:.2f})" if is_beyond else row["method"]
        line = {"arrowstyle": "-", "color": colour, "alpha": 0.3, "lw": 0.7, "relpos": (0, 0.5)}
        place = (1.07, (rank + 0.5) / len(ranked))
        axes.annotate(name, point, place, textcoords="axes fraction", arrowprops=line, c=colour, size=9, va="center")
    axes.set(xlabel="coverage", ylabel="MAE (lower is better)", xlim=(-0.03, 1.03))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def by_horizon(axes: Axes, results: Records, methods: Sequence[str], metric: str) -> None:
    for method, colour, marker in zip(methods, (BLUE, ORANGE, GREEN, PURPLE), "os^D", strict=False):
        rows = [row for row in results if row["method"] == method]
        values = [math.nan if row[metric] is None else row[metric] for row in rows]
        axes.plot([row["horizon"] for row in rows], values, marker=marker, color=colour, label=method, alpha=0.85)
    axes.set(xlabel="horizon", ylabel="MAE (lower is better)" if metric == "mae" else metric)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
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
