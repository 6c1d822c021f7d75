"""Rankers order items without predicting a rating. Their SQL is in sql/rankers."""

from dataclasses import dataclass

from ..core.console import note
from ..core.errors import unknown
from ..core.settings import check_number
from ..data.dataset import Dataset
from ..networks.building import check_network
from .catalogue import Catalogue, Method


@dataclass(frozen=True)
class Ranker:
    formula: str
    source: str
    graded: bool  # whether a vote depends on the rating's value


RANKERS = {
    "popular": Ranker("number of raters; on a network, Σ t", "ranker: the usual baseline of lists", graded=False),
    "mixed": Ranker("votes of co-raters, trusted raters and everyone", "ranker: the default of recommend", graded=True),
}
LINE_UP = ("popular", "popular@direct", "mixed", "mixed@direct")
LONGEST_LIST = 10**9


def check_length(n: int) -> None:
    check_number("top", n, 1, LONGEST_LIST, whole=True)


def describe_rankers() -> list[tuple[str, str, str]]:
    return [(f"{name}[@NETWORK]", ranker.formula, ranker.source) for name, ranker in RANKERS.items()]


def default_ranker(dataset: Dataset) -> str:
    return "mixed@direct" if dataset.edges else "mixed"


def default_rankers(dataset: Dataset) -> list[str]:
    if not dataset.edges:
        note("No edges are loaded, so the line-up keeps only the rankers that need none.")
    return [name for name in LINE_UP if dataset.edges or "@" not in name]


def list_method(catalogue: Catalogue, name: str, dataset: Dataset) -> Method:
    """A ranker, or any method that predicts ratings, if the loaded data can serve it."""
    base, at, network = name.partition("@")
    if base not in RANKERS:
        if base not in catalogue.names():
            raise unknown("method", base, [*RANKERS, *catalogue.names()])
        return catalogue.usable(name, dataset)
    if at:
        check_network(network)
        dataset.require_edges(name)
    return Method(base, network or None)
