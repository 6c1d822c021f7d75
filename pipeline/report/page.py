"""The report: one HTML file with no scripts, and nothing to fetch."""

import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..core.drafts import replacing
from ..core.errors import TrustrecError
from ..core.paths import user_path
from ..core.terms import option
from ..core.version import VERSION
from ..data.dataset import Dataset
from ..data.exporting.protection import Protection, writable_path
from ..db.engine import Engine
from .findings import correction
from .sections import Contents
from .selection import Selection
from .stored_runs import stored_runs
from .tables import Sheet


def report_path(given: str | Path, *databases: str) -> Path:
    """Checked before any work. The ending keeps a slip of the hand from overwriting data."""
    if Path(given).suffix.lower() not in (".html", ".htm"):
        raise TrustrecError(
            f"The report is an HTML file. Give {option('output')} a name that ends in .html, not '{given}'."
        )
    return writable_path(given, databases)


def write_report(engine: Engine, output: str | Path, run_ids: Sequence[int], tables: str | Path | None) -> Path:
    """Writes the page, and each table into the folder `tables`. Returns the page's path."""
    path = Protection(engine).checked(report_path(output))
    folder = None if tables is None else user_path(tables)
    if folder and folder.exists() and not folder.is_dir():
        raise TrustrecError(f"{tables} is a file. Give {option('tables')} a folder.")
    dataset, selection = Dataset.read(engine), Selection.of(stored_runs(engine), run_ids)
    contents = Contents(engine, selection, dataset)
    sections = contents.sections()
    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters["asides"] = re.compile(r"(\(.*?\))").split  # every second part is in brackets
    page = jinja.get_template("page.html").render(
        dataset=dataset if selection.is_current else None,
        generated=selection.runs[0]["generated"] if selection.runs else dataset.generated,
        summaries=list(contents.summaries()),
        lowest_errors=contents.lowest_errors(),
        correction=correction(contents.answers) if contents.answers else None,
        sections=sections,
        version=VERSION,
    )
    if folder:
        _write_tables(engine, folder, [block.sheet for blocks in sections.values() for block in blocks if block.sheet])
    _write(path, page)
    return path


def _write_tables(engine: Engine, folder: Path, sheets: Sequence[Sheet]) -> None:
    """Checks every file before it writes one."""
    folder.mkdir(parents=True, exist_ok=True)
    protection = Protection(engine, destination="tables")
    texts: dict[Path, str] = {}
    for sheet in sheets:
        texts |= {protection.checked(folder / f"{sheet.name}.{end}"): text for end, text in sheet.exports.items()}
        protection.refuse_unrecorded(folder / f"{sheet.name}.csv", sheet.columns)
    for path, text in texts.items():
        _write(path, text)


def _write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")
