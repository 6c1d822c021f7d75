"""The record of which networks are stored, and with which settings."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from ..core import call, note
from ..core.settings import NetworkSettings, values
from ..db import Engine
from ..db.queries import mentions
from .network import Network


@dataclass(frozen=True)
class StoredNetworks:
    settings: NetworkSettings  # those of the last propagation, even if its networks are gone; else the defaults
    definitions: dict[str, str]  # by name. Only a user's own has one: the text that it was built from.

    @classmethod
    def read(cls, engine: Engine) -> Self:
        rows = engine.records("_store.networks")
        # Format 0001 kept each setting in a column of its own.
        last = rows[0] | json.loads(rows[0]["settings"] or "{}") if rows else {}
        settings = {name: last[name] for name in values(NetworkSettings()) if last.get(name) is not None}
        kept = {row["network"]: row["definition"] or "" for row in rows if not row["removed"]}
        return cls(NetworkSettings(**settings), kept)

    def include(self, network: Network) -> bool:
        return self.definitions.get(network.name) == network.definition

    def are_valid_for(self, wanted: list[Network], settings: NetworkSettings) -> bool:
        """Whether rows built with the stored settings are also right under these."""
        names = {name for network in wanted for name in network.built_with}
        agree = all(getattr(settings, name) == getattr(self.settings, name) for name in names)
        return agree and all(network.is_storable for network in wanted)


def forget_networks(engine: Engine) -> bool:
    """For when the edges have changed. The settings stay in force. Returns whether any network was stored."""
    stored = StoredNetworks.read(engine)
    if stored.definitions:
        clear_networks(engine)
        record_networks(engine, [{"network": name, "removed": True} for name in stored.definitions], stored.settings)
    return bool(stored.definitions)


def note_changed_files(engine: Engine, query: str) -> None:
    """A query reads what is stored, so it cannot build a network again."""
    if not mentions(query, "propagated", "reach"):
        return
    for row in engine.records("_store.networks"):
        if row["file"] and (path := Path(row["file"])).is_file():
            with suppress(OSError):
                if path.read_text("utf-8-sig", "replace") != row["definition"]:
                    note(f"{path} has changed since {row['network']} was stored. Run {call('propagate')} again.")


def record_networks(engine: Engine, networks: Iterable[dict[str, Any]], settings: NetworkSettings) -> None:
    record = values(settings) | {"settings": json.dumps(values(settings))}
    engine.append_records("_store.networks", [record | network for network in networks])


def clear_networks(engine: Engine) -> None:
    for table in ("networks", "positions", "masks", "layers", "graded"):
        engine.clear(f"_store.{table}")
