"""The networks, by name."""

from ..core.discovery import discover
from ..core.errors import unknown
from ..data.dataset import Dataset
from . import built_in
from .network import Network

NETWORKS: dict[str, Network] = {network.name: network for network in discover(built_in, "NETWORK")}


def find_network(name: str) -> Network:
    if name not in NETWORKS:
        raise unknown("network", name, NETWORKS)
    return NETWORKS[name]


def default_network(dataset: Dataset) -> str:
    return "signed" if dataset.distrust_edges else "trust"
