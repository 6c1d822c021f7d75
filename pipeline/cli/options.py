"""The options that several commands share."""

from dataclasses import fields

import click

from ..core.formats import Format
from ..core.settings import EvidenceSettings, NetworkSettings, SegmentSettings, Settings
from .command import TEMPLATES, Option


def method_names(help: str) -> Option:
    return Option("methods", help, metavar="NAMES", multiple=True)


def splitting(help: str, *, hides: str) -> list[Option]:
    """The options that choose what is hidden. The project makes one `Split` of them."""
    return [Option("split", help), SEED, Option("test", f"A file of {hides} to hide, in place of a split."), UNDATED]


def _settings(kind: type[Settings], group: str, *, as_lists: bool = False) -> list[Option]:
    options = []
    for setting in fields(kind):
        choices = f": {', '.join(setting.metadata['choices'])}" if "choices" in setting.metadata else ""
        default = "" if setting.default is None else f" (default: {setting.default})"
        help = f"{setting.metadata['help'].removesuffix('.')}{choices}{default}."
        details = {"metavar": "VALUES", "multiple": True} if as_lists else {"kind": setting.metadata["type"]}
        options.append(Option(setting.name, help, group=group, **details))
    return options


FORMAT = Option("format", "How to print rows.", click.Choice(Format), default="table")
# Where rows go. The project makes one `Destination` of them.
DESTINATION = [
    Option("output", "Write the rows to a .parquet, .csv or .xlsx file, or to a database URL or env:NAME.", short="-o"),
    Option("table", "The table at that URL whose rows are replaced. It is made if need be.", metavar="NAME"),
    Option("raw", "In CSV, put no apostrophe before text that a spreadsheet would run as a formula.", bool),
]
SEED = Option("seed", "The seed of a random split (default: 0).", int)
UNDATED = Option("undated_edges_known", "Let a time split know the edges that have no time.", bool)
SAMPLE = Option("sample_users", "Score only some users: a share such as 0.1, or a number.", float, metavar="SIZE")
_PARAMS = Option("params", "A parameter of your own SQL files.", group="Methods", metavar="NAME=VALUE", multiple=True)
NETWORK = _settings(NetworkSettings, "Networks (other commands default to the last propagate's settings)")
METHOD = [*NETWORK, *_settings(EvidenceSettings, "Methods"), TEMPLATES, _PARAMS]
SWEEP = [
    *_settings(NetworkSettings, "Networks (the defaults are the last propagate's settings)", as_lists=True),
    *_settings(EvidenceSettings, "Methods", as_lists=True),
    TEMPLATES,
    _PARAMS,
]
SEGMENTS = _settings(SegmentSettings, "Segments")
