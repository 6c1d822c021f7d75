"""The report: one HTML file with no scripts, and nothing to fetch."""

import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..core import File, TrustrecError, option, user_path
from ..core.drafts import replacing
from ..core.version import VERSION
from ..data.exporting.protection import Protection, local_path, writable_path
from ..db import Engine, stage
from . import charts, findings
from .answers import FEWEST_UNITS
from .contents import Contents
from .questions import plainest


def report_path(given: File, *databases: str) -> Path:
    """Checked before any work. The ending keeps a slip of the hand from overwriting data."""
    if local_path(given, "output").suffix.lower() not in (".html", ".htm"):
        raise TrustrecError(
            f"The report is an HTML file. Give {option('output')} a name that ends in .html, not '{given}'."
        )
    return writable_path(given, databases)


def write_report(
    engine: Engine,
    output: File,
    run_ids: Sequence[int] = (),
    baseline: str | None = None,
    tables: File | None = None,
    figures: File | None = None,
) -> Path:
    """Writes the page, and its tables and charts into the folders given. Returns the page's path."""
    path = Protection(engine).checked(report_path(output))
    for_tables, for_figures = _folder("tables", tables), _folder("figures", figures)
    with stage(engine) as scope:
        contents = Contents(scope, run_ids, baseline)
    drawn = charts.Charts(as_files=bool(for_figures))
    files = {path: _render(contents, drawn).encode()}  # every file is checked before one is written
    if for_tables:
        for_tables.mkdir(parents=True, exist_ok=True)
        protection = Protection(engine, destination="tables")
        for name, sheet in contents.sheets.items():
            for ending, text in sheet.exports.items():
                files[protection.checked(for_tables / f"{name}.{ending}")] = text.encode()
            protection.refuse_unrecorded(for_tables / f"{name}.csv", sheet.columns)
    if for_figures:
        for_figures.mkdir(parents=True, exist_ok=True)
        protection = Protection(engine, destination="figures")
        files |= {protection.checked(for_figures / name): content for name, content in drawn.files.items()}
    for file, content in files.items():
        with replacing(file) as draft:
            draft.write_bytes(content)
    return path


def _folder(name: str, given: File | None) -> Path | None:
    folder = None if given is None else user_path(given)
    if folder and folder.exists() and not folder.is_dir():
        raise TrustrecError(f"{given} is a file. Give {option(name)} a folder.")
    return folder


def _render(contents: Contents, drawn: charts.Charts) -> str:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.globals.update(vars(contents), charts=charts, chart=drawn.add, findings=findings)
    jinja.globals.update(version=VERSION, FEWEST_UNITS=FEWEST_UNITS)
    jinja.filters.update({one.__name__: one for one in (findings.listing, findings.segment_name, plainest)})
    jinja.filters["thousands"] = "{:,}".format
    jinja.filters["asides"] = re.compile(r"(\(.*?\))").split  # every second part is in brackets
    return jinja.get_template("page.html").render()
