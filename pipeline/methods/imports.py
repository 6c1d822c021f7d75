"""Predictions made elsewhere, checked against the split that scores them."""

from typing import TYPE_CHECKING

from ..core.console import note
from ..core.errors import TrustrecError
from ..db.engine import Engine
from ..db.templates import sql

if TYPE_CHECKING:
    from ..data.reading import Source


def read_import(engine: Engine, name: str, source: "Source", hidden: str, into: str) -> None:
    """Defines `into` with user_key, item_key and prediction."""
    from ..data.reading import PREDICTIONS, read_table

    read_table(engine.duck("--import"), "given_predictions", source, PREDICTIONS)
    engine.define(into, sql("evaluate/runs/imported", hidden=hidden))
    found = engine.record(sql("evaluate/runs/import_check", hidden=hidden, imported=into))
    if found["strangers"]:
        raise TrustrecError(
            f"The import {name} has {found['strangers']:,} pairs that this split does not hide, such as "
            f"{found['stranger']}. Use the --split and --seed that it was exported with."
        )
    if found["contradiction"]:
        raise TrustrecError(f"The import {name} has different predictions for {found['contradiction']}. Keep one.")
    if found["missing"]:
        note(f"The import {name} lacks {found['missing']:,} hidden pairs, which lowers its coverage.")
