"""The report's charts, as inline SVG. They hold names of methods and networks, and no ids."""

import io
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from ..core.settings import SegmentSettings
from .selection import network_of

Records = Sequence[dict[str, Any]]
Drawing = Callable[[Axes], None]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
GREY, PALE = "#59636e", "#c9d1d9"
NETWORK_COLOURS = {"": GREY, "direct": GREEN, "trust": BLUE, "debugged": PURPLE, "signed": RED}
STYLE = {
    "svg.fonttype": "none",
    "font.size": 10,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": PALE,
    "axes.labelcolor": GREY,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#eef1f4",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "legend.frameon": False,
    "legend.fontsize": 9,
}
MOST_BARS = 20
WIDTH = 5.2  # inches: half of a wide page, and still legible on a phone


def error_against_coverage(results: Records) -> Markup:
    """Names stand in a column in the order of their errors, since many points nearly coincide."""
    ranked = sorted((row for row in results if row["mae"] is not None), key=lambda row: row["mae"])
    errors = [row["mae"] for row in ranked]
    # A few far larger errors would squash the rest, so they stand at the top edge with their values.
    upper_quartile = errors[3 * len(errors) // 4]
    fence = upper_quartile + (upper_quartile - errors[0]) / 2 or math.inf
    edge = errors[0] + 1.1 * (max(error for error in errors if error <= fence) - errors[0])

    def draw(axes: Axes) -> None:
        for rank, row in enumerate(ranked):
            is_beyond = row["mae"] > max(fence, edge) and edge > errors[0]
            point, colour = (row["coverage"], edge if is_beyond else row["mae"]), _colour(row["method"])
            axes.plot(*point, "^" if is_beyond else "o", color=colour, markeredgecolor="white", markersize=7)
            axes.annotate(
                f"{row['method']} ({row['mae']:.2f})" if is_beyond else row["method"],
                point,
                xytext=(1.07, (rank + 0.5) / len(ranked)),
                textcoords="axes fraction",
                color=colour,
                fontsize=9,
                va="center",
                arrowprops={"arrowstyle": "-", "color": colour, "alpha": 0.3, "lw": 0.7, "relpos": (0, 0.5)},
            )
        axes.set(xlabel="coverage", ylabel="MAE (lower is better)", xlim=(-0.03, 1.03))
        axes.xaxis.set_major_formatter(PercentFormatter(1))

    return _svg("MAE against coverage", draw, height=max(2.8, 1 + 0.24 * len(ranked)), width=WIDTH - 1.6)


def by_horizon(results: Records, methods: Sequence[str], metric: str) -> Markup:
    def draw(axes: Axes) -> None:
        for method, colour, marker in zip(methods, (BLUE, ORANGE, GREEN, PURPLE), "os^D", strict=False):
            rows = [row for row in results if row["method"] == method]
            values = [math.nan if row[metric] is None else row[metric] for row in rows]
            axes.plot([row["horizon"] for row in rows], values, marker=marker, color=colour, label=method, alpha=0.85)
        axes.set(xlabel="horizon", ylabel="MAE (lower is better)" if metric == "mae" else metric)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if metric == "coverage":
            axes.set_ylim(0, 1.03)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        _legend(axes, 2)

    return _svg(f"{metric} by horizon", draw)


def reach(network: str, rows: Records) -> Markup:
    kinds = {"trusted": BLUE, "distrusted": RED, "dropped": GREY}

    def draw(axes: Axes) -> None:
        present = [kind for kind in kinds if any(row[kind] for row in rows)]
        for place, kind in enumerate(present):
            if len(rows) > MOST_BARS:
                axes.plot([row["hops"] for row in rows], [row[kind] for row in rows], color=kinds[kind], label=kind)
                continue
            width = 0.75 / len(present)
            places = [row["hops"] + (place - (len(present) - 1) / 2) * width for row in rows]
            bars = axes.bar(places, [row[kind] for row in rows], width, color=kinds[kind], label=kind)
            if len(rows) <= 4:
                axes.bar_label(bars, fmt=lambda pairs: EngFormatter(sep="")(float(f"{pairs:.3g}")), fontsize=8)
        axes.set(xlabel=f"hops in {network}", ylabel="pairs of users")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))
        axes.margins(y=0.1)
        _legend(axes, 3)

    return _svg(f"Pairs reached per hop in {network}", draw)


def items(cells: Records, settings: SegmentSettings) -> Markup:
    kinds = {
        "rare": (PALE, f"under {settings.min_ratings} ratings"),
        "other": (BLUE, "not controversial"),
        "controversial": (RED, "controversial"),
    }

    def draw(axes: Axes) -> None:
        most = math.log1p(max(cell["items"] for cell in cells))
        for kind, (colour, label) in kinds.items():
            if own := [cell for cell in cells if cell["kind"] == kind]:
                sizes = [6 + 90 * (math.log(cell["items"]) / most) ** 2 for cell in own]
                spreads, disagreements = ([cell[name] for cell in own] for name in ("stddev", "disagreement"))
                axes.scatter(spreads, disagreements, sizes, colour, alpha=0.7, linewidths=0)
                axes.plot([], [], "o", color=colour, label=label)
        axes.axvline(settings.min_stddev, color=GREY, linestyle=":", linewidth=1)
        axes.axhline(settings.min_disagreement, color=GREY, linestyle=":", linewidth=1)
        axes.set(xlabel="standard deviation", ylabel="disagreement")
        _legend(axes, 3)

    return _svg("Spread against disagreement of the items", draw, height=3.8)


def lists(results: Records, top: int) -> Markup:
    def draw(axes: Axes) -> None:
        methods = [row["method"] for row in results]
        bars = axes.barh(methods, [row["ndcg"] or 0 for row in results], 0.6, color=list(map(_colour, methods)))
        axes.bar_label(bars, fmt="%.4f", padding=3, fontsize=9)
        axes.set(xlabel=f"NDCG at {top} (higher is better)")
        axes.margins(x=0.18)
        axes.invert_yaxis()

    return _svg("NDCG of each ranker", draw, height=0.8 + 0.4 * len(results), width=WIDTH - 0.8)


def _colour(method: str) -> str:
    return NETWORK_COLOURS.get(network_of(method), ORANGE)


def _legend(axes: Axes, columns: int) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, borderpad=0, columnspacing=1, handletextpad=0.3)


def _svg(title: str, draw: Drawing, *, height: float = 2.8, width: float = WIDTH) -> Markup:
    text = io.StringIO()
    # The salt keeps the ids inside the same from one report to the next.
    with style.context(["default", STYLE, {"svg.hashsalt": title}]):
        figure = Figure(figsize=(width, height))
        draw(figure.subplots())
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", bbox_inches="tight", metadata=no_metadata)
    # Every chart numbers its groups alike, and a page may not repeat an id.
    inside = re.sub(r'<g id="[^"]*"', "<g", text.getvalue().partition("<svg")[2])
    return Markup('<svg role="img" aria-label="{}"').format(title) + Markup(inside)
