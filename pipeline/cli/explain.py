"""The command `explain`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..core.console import note
from ..core.formats import Format, Stream, show
from .options import EVIDENCE, NETWORK, TEMPLATES, FormatOption, with_project

if TYPE_CHECKING:
    from .terminal import Terminal

PART_COLUMNS = ("part", "rater_id", "rating", "deviation", "weight", "hops", "share", "contribution")


@with_project(*NETWORK, *EVIDENCE, *TEMPLATES)
def explain(
    project: "Terminal",
    user: str,
    item: Annotated[str | None, Argument()] = None,
    method: Annotated[str | None, Option(help="Such as cf or trust_cf@signed. See `trustrec methods`.")] = None,
    target: Annotated[str | None, Option(help="Another user, to explain in place of an item.")] = None,
    network: Annotated[str | None, Option(help="For --target (default: signed; without distrust, trust).")] = None,
    format: FormatOption = Format.table,
    **settings: Any,
) -> None:
    """Show the raters behind a prediction, or the path to a user.

    \b
    trustrec explain USER ITEM --method split_cf@signed
    trustrec explain USER --target OTHER
    """
    for_people = format not in (Format.csv, Format.json)
    rows = project.explain(user, item, method=method, target=target, network=network, **settings)
    if not for_people:
        show(rows, format)
    elif item is not None:
        _show_parts(rows.records(), format)
    else:
        _show_paths(rows.records(), format)


def _show_parts(parts: list[dict[str, Any]], format: Format) -> None:
    prediction = parts[0]["prediction"]
    if prediction is None:
        parts = parts[1:]  # there is no base either
    else:
        note(f"{parts[0]['method']} predicts {prediction:.4f}.")
        parts.append(dict.fromkeys(PART_COLUMNS) | {"part": "prediction", "contribution": prediction})
    if columns := [name for name in PART_COLUMNS if any(part[name] is not None for part in parts)]:
        show(Stream.of(parts, columns), format)


def _show_paths(paths: list[dict[str, Any]], format: Format) -> None:
    def in_words(row: dict[str, Any]) -> str:
        source, *middle, target = row["path"]
        last = "trusts" if row["last_edge"] > 0 else "distrusts"
        return f"{source} {''.join(f'trusts {user}, who ' for user in middle)}{last} {target}"

    rows = [(row["outcome"], row["weight"], row["role"], row["hops"], row["path"] and in_words(row)) for row in paths]
    show(Stream(["outcome", "weight", "role", "hops", "path"], rows), format)
