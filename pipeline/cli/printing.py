"""Results as people read them. CSV and JSON get the rows as they are."""

from collections.abc import Callable
from typing import Any

from ..core import note, printable
from ..core.formats import Format, Stream, show

FOR_PROGRAMS = (Format.csv, Format.json)
RATING_METRICS = ("mae", "rmse", "coverage", "predicted")
LIST_METRICS = ("recall", "ndcg", "catalogue_coverage", "user_coverage", "users")
SIGN_METRICS = ("auc", "macro_f1", "accuracy", "coverage", "covered_accuracy")
GAINS = ("gain", "low", "high", "shuffled_gain")
PART_ORIGINS = ("part", "rater_id", "own_item_id", "own_title")
PART_COLUMNS = (*PART_ORIGINS, "rating", "deviation", "weight", "hops", "share", "contribution")
type Printer = Callable[[Stream, Format], None]


def for_people(printer: Printer) -> Printer:
    return lambda rows, format: (show if format in FOR_PROGRAMS else printer)(rows, format)


def show_results(results: Stream, format: Format, *, every_segment: bool = False, with_horizon: bool = False) -> None:
    """People get only the columns that say something."""
    records = [row for row in results.records() if every_segment or row["segment"] == "all"]
    columns, of_lists = results.columns, "ndcg" in results.columns
    if format not in FOR_PROGRAMS:
        always = ["method", *(LIST_METRICS if of_lists else RATING_METRICS)]
        varying = [name for name in ("run_id", "horizon") if len({row[name] for row in records}) > 1]
        varying += ["horizon"] * (with_horizon and "horizon" not in varying)
        varying += columns[columns.index("horizon") + 1 :]  # the other settings of a sweep
        present = [name for name in ("filled", "mae_spread") if any(row.get(name) is not None for row in records)]
        columns = [*varying, *(["segment"] if every_segment else []), *always, *present]
    show(Stream.of(records, columns), format)
    run_ids = ", ".join(dict.fromkeys(str(row["run_id"]) for row in records))
    relation = "list_results" if of_lists else "results"
    note(f"Stored as run {run_ids}. The relation `{relation}` has every segment and metric that was scored.")


def show_signs(rows: Stream, format: Format) -> None:
    results = rows.records()
    show(Stream.of(results, rows.columns if format in FOR_PROGRAMS else ["method", *SIGN_METRICS]), format)
    note(
        "Stored as run {run_id}, with {edges:,} hidden edges, {distrust_edges:,} of them distrust. "
        "The relation `sign_predictions` has each of them.".format_map(results[0])
    )


@for_people
def show_verdicts(verdicts: Stream, format: Format) -> None:
    """People get the overall verdicts, and then the segments with a clear one."""
    rows = [row for row in verdicts.records() if not row["same_as"]]
    overall = [row for row in rows if row["segment"] == rows[0]["segment"]]
    clear = [row for row in rows if row not in overall and row["verdict"] not in ("no clear effect", "cannot tell")]
    for row in rows:
        row |= {name: f"{row[name]:+z.2%}".rjust(7) for name in GAINS if row[name] is not None}
    note("The gain is the fall in RMSE or the rise in NDCG that the edges bring, with its 95% interval.")
    filled = [name for name in GAINS if name != "shuffled_gain" or any(row[name] for row in rows)]
    show(Stream.of(overall + clear, ["task", "question", "segment", "verdict", *filled]), format)


@for_people
def show_comparison(rows: Stream, format: Format) -> None:
    records = rows.records()
    metric = next(name for name in rows.columns if name.endswith("_a") and name != "run_a").removesuffix("_a")
    legend = "A is {a} (run {run_a}) and B is {b} (run {run_b}). ".format_map(records[0])
    legend += f"The difference is A's {metric} less B's, with its 95% interval."
    coverage = "\nIt is over the ratings that both predict. only_a and only_b are the coverage that each adds."
    note(legend + coverage * ("only_a" in rows.columns))
    show(Stream.of(records, [c for c in rows.columns if c not in ("a", "run_a", "b", "run_b", "ratings")]), format)


@for_people
def show_parts(rows: Stream, format: Format) -> None:
    parts = rows.records()
    if parts[0].get("title"):
        note(f"Item {printable(parts[0]['item_id'])} is {printable(parts[0]['title'])}.")
    if "score" in rows.columns:
        note(f"{parts[0]['method']} gives a score of {parts[0]['score']:.4f}, which is the sum of these parts.")
    elif (prediction := parts[0]["prediction"]) is None:
        parts = parts[1:]  # there is no base either
    else:
        note(f"{parts[0]['method']} predicts {prediction:.4f}.")
        parts.append(dict.fromkeys(PART_COLUMNS) | {"part": "prediction", "contribution": prediction})
    if columns := [name for name in PART_COLUMNS if any(part.get(name) is not None for part in parts)]:
        show(Stream.of(parts, columns), format)


@for_people
def show_paths(found: Stream, format: Format) -> None:
    def in_words(row: dict[str, Any]) -> str:
        steps = zip(row["weights"], row["path"][1:], strict=True)
        return f"{row['path'][0]} " + ", who ".join(f"{'dis' * (weight < 0)}trusts {user}" for weight, user in steps)

    paths = found.records()
    rows = [(row["outcome"], row["weight"], row["role"], row["hops"], row["path"] and in_words(row)) for row in paths]
    show(Stream(["outcome", "weight", "role", "hops", "path"], rows), format)
