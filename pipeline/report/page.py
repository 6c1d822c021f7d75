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
from ..data.exporting.protection import Protection, writable_path
from ..db.engine import Engine
from . import charts, findings
from .answers import FEWEST_UNITS
from .contents import Contents
from .questions import swept_methods
from .stored_runs import propagating


def report_path(given: str | Path, *databases: str) -> Path:
    """Checked before any work. The ending keeps a slip of the hand from overwriting data."""
    if Path(given).suffix.lower() not in (".html", ".htm"):
        raise TrustrecError(f"The report is an HTML file. Give {option('output')} a name that ends in .html.")
    return writable_path(given, databases)


def write_report(engine: Engine, output: str | Path, run_ids: Sequence[int], tables: str | Path | None) -> Path:
    """Writes the page, and each table into the folder `tables`. Returns the page's path."""
    path = Protection(engine).checked(report_path(output))
    folder = None if tables is None else user_path(tables)
    if folder and folder.exists() and not folder.is_dir():
        raise TrustrecError(f"{tables} is a file. Give {option('tables')} a folder.")
    contents = Contents(engine, run_ids)
    texts: dict[Path, str] = {}  # every file is checked before one is written
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        protection = Protection(engine, destination="tables")
        for name, sheet in contents.sheets.items():
            texts |= {protection.checked(folder / f"{name}.{end}"): text for end, text in sheet.exports.items()}
            protection.refuse_unrecorded(folder / f"{name}.csv", sheet.columns)
    texts[path] = _render(contents)
    for file, text in texts.items():
        with replacing(file) as draft:
            draft.write_text(text, encoding="utf-8", newline="")
    return path


def _render(contents: Contents) -> str:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.globals.update(vars(contents), charts=charts, findings=findings, version=VERSION, FEWEST_USERS=FEWEST_UNITS)
    jinja.filters.update({f.__name__: f for f in (findings.listing, findings.segment_name, propagating, swept_methods)})
    jinja.filters["thousands"] = "{:,}".format
    jinja.filters["asides"] = re.compile(r"(\(.*?\))").split  # every second part is in brackets
    return jinja.get_template("page.html").render()
