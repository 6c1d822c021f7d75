"""The networks, by name: the built-in ones, and a user's own in the folder `networks` under their `templates`."""

from collections.abc import Mapping
from pathlib import Path

from ..core import TrustrecError, option, unknown
from ..core.discovery import discover
from ..core.settings import NetworkSettings, values
from ..core.sql_files import read_sql_file, sql_file_name
from ..data.dataset import Dataset
from . import built_in
from .network import Network
from .own import OwnNetwork

NETWORKS: dict[str, Network] = {network.name: network for network in discover(built_in, "NETWORK")}
RESERVED = ("earned",)  # a network's columns are NAME_trust and so on, and earned_trust is other evidence


def find_network(name: str, templates: Path | None, params: Mapping[str, float] | None = None) -> Network:
    """Only the file of that name is read, so a mistake in another does no harm."""
    files = own_network_files(templates)
    # SQL does not tell names apart by case.
    namesakes = [path for path in files if path.stem.lower() == name.lower()]
    if namesakes and (len(namesakes) > 1 or name.lower() in (*NETWORKS, *RESERVED)):
        taken = f"the name of {namesakes[1]}" if namesakes[1:] else "a built-in name"
        raise TrustrecError(f"{namesakes[0]} has {taken}. Rename the file.")
    if name in NETWORKS:
        return NETWORKS[name]
    if not namesakes or namesakes[0].stem != name:
        where = f" Your own go in the folder networks under {option('templates')}."
        raise TrustrecError(f"{unknown('network', name, [*NETWORKS, *(path.stem for path in files)])}{where}")
    (path,) = namesakes
    return OwnNetwork(
        sql_file_name(path),
        f"The rule is in {path}.",
        has_distrust=True,
        has_shortest_paths=False,
        built_with=tuple(values(NetworkSettings())),
        file=str(path),
        definition=read_sql_file(path),
    ).with_params(params or {})


def built_network(name: str) -> Network:
    """For reading rows that are built already, which needs no file."""
    return NETWORKS.get(name) or OwnNetwork(name, "", has_distrust=True)


def own_network_files(templates: Path | None) -> list[Path]:
    paths = (templates / "networks").glob("*.sql") if templates else ()
    return sorted(path for path in paths if not path.name.startswith("."))


def default_network(dataset: Dataset) -> str:
    return "signed" if dataset.distrust_edges else "trust"
