"""Every method, by name: the built-in predictors, models and rankers, and a user's own predictors."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ..core import TrustrecError, note, option, unknown
from ..core.discovery import discover
from ..core.sql_files import parameter_names, sql_file_name
from ..data.dataset import Dataset
from ..db import Table
from ..db.templates import SQL_FOLDER
from ..networks.network import Network
from ..networks.registry import find_network, own_network_files
from . import models, rankers
from .method import Feature, Method
from .predictors.files import read_predictor

PREDICTORS = {path.stem: path for path in sorted((SQL_FOLDER / "methods" / "predictors").glob("*.sql"))}
MODELS_AND_RANKERS: dict[str, Method] = {
    method.base: method for kind in (models, rankers) for method in discover(kind, "METHOD")
}

# The default line-ups. The key is the network, if any.
FOR_RATINGS = {
    "": "top_rating user_mean item_mean cf",
    "direct": "trust_mean trust_cf trust_filtered_cf ensemble_cf distrust_filtered_cf reverse_cf",
    "trust": "trust_mean nearest_mean trust_cf trust_filtered_cf",
    "debugged": "trust_mean trust_cf",
    "signed": "trust_mean trust_cf net_trust_cf split_cf half_split_cf penalty_mean gap_mean",
}
FOR_LISTS = ("popular", "popular@direct", "mixed", "mixed@direct", "learned", "learned@direct")
NEEDS_DISTRUST = {"distrust_filtered_cf", "reverse_cf", "debugged", "signed"}


def on_edges(base: str, dataset: Dataset) -> str:
    """The method's name on the stated edges, if there are any."""
    return f"{base}@direct" if dataset.edges else base


class Registry:
    """A user's `folder` is read at each use, since its files change while a notebook stays open."""

    def __init__(self, folder: Path | None = None, params: Mapping[str, float] | None = None) -> None:
        self._folder, self.params = folder, params

    def with_params(self, params: Mapping[str, float]) -> Registry:
        """For the user's own predictors and networks, in place of the defaults in their headers."""
        files = [*self._own().values(), *own_network_files(self._folder)]
        declared = dict.fromkeys(name for path in files for name in parameter_names(path))
        for name in params.keys() - declared:
            fix = f"A file under {option('templates')} names its own in a line such as `-- params: {name}=1`."
            raise TrustrecError(f"{unknown('parameter', name, declared) if declared else 'No parameters exist.'} {fix}")
        return Registry(self._folder, params)

    def names(self) -> list[str]:
        return [*PREDICTORS, *self._own(), *MODELS_AND_RANKERS]

    def family(self, base: str) -> Method:
        """The method without a network, whether or not it needs one."""
        if base in (own := self._own()):
            if sql_file_name(own[base]) in (*PREDICTORS, *MODELS_AND_RANKERS):
                raise TrustrecError(f"{own[base]} has the name of a built-in predictor. Rename the file.")
            return read_predictor(own[base], self.params, is_own=True)
        if base in PREDICTORS:
            return read_predictor(PREDICTORS[base])
        if base not in MODELS_AND_RANKERS:
            raise unknown("method", base, self.names())
        return MODELS_AND_RANKERS[base]

    def method(self, name: str) -> Method:
        method = self._as_written(name)
        base = method.base
        if method.takes_network == "always" and not method.network:
            raise TrustrecError(f"{base} needs a network: write {base}@direct, {base}@trust or {base}@signed.")
        if method.takes_network == "never" and method.network:
            raise TrustrecError(f"{base} uses no network: write it without @{method.network.name}.")
        return method

    def network(self, name: str) -> Network:
        """A built-in one, or the user's own."""
        return find_network(name, self._folder, self.params)

    def usable(self, name: str, dataset: Dataset, needed: Feature) -> Method:
        method = self.method(name)
        method.check(dataset, needed)
        return method

    def default_for_ratings(self, dataset: Dataset) -> list[str]:
        names = [f"{base}@{network}".rstrip("@") for network, bases in FOR_RATINGS.items() for base in bases.split()]
        if dataset.edges and not dataset.distrust_edges:
            note("No distrust is loaded, so the line-up leaves out the methods that need it.")
            names = [name for name in names if NEEDS_DISTRUST.isdisjoint(name.split("@"))]
        return self._line_up(names, dataset)

    def default_for_lists(self, dataset: Dataset) -> list[str]:
        return self._line_up(FOR_LISTS, dataset)

    def describe(self, name: str | None = None) -> Table:
        """One row per method or, given a name, one row with all that is known of it."""
        if name is None:
            return Table.of([_summary(method) for method in self._working(self.names())])
        method = self._as_written(name)
        return Table.of([_summary(method) | method.details()])

    def _as_written(self, name: str) -> Method:
        base, at, network = name.strip().partition("@")
        return replace(self.family(base), network=self.network(network) if at else None)

    def _line_up(self, names: Iterable[str], dataset: Dataset) -> list[str]:
        """The user's own predictors join it, on the networks that the data can serve."""
        if not dataset.edges:
            note("No edges are loaded, so the line-up keeps only the methods that need none.")
        line_up = [name for name in names if dataset.edges or "@" not in name]
        edges = {"@direct": dataset.edges, "@trust": dataset.edges, "@signed": dataset.distrust_edges}
        for own in self._working(() if dataset.events else self._own()):
            if own.takes_network == "always":
                line_up += [own.base + at for at, count in edges.items() if count]
            elif dataset.edges or not own.reads_edges:
                line_up.append(own.base)
        return line_up

    def _working(self, bases: Iterable[str]) -> Iterator[Method]:
        """A broken file stops only a call that names it."""
        for base in dict.fromkeys(bases):
            try:
                yield self.family(base)
            except (TrustrecError, OSError) as error:
                note(f"Left out {base}. {error}")

    def _own(self) -> dict[str, Path]:
        if self._folder is None:
            return {}
        paths = sorted(path for path in self._folder.glob("*.sql") if not path.name.startswith("."))
        if not paths and not own_network_files(self._folder):
            raise TrustrecError(f"{option('templates')} needs a folder with .sql files, and {self._folder} is not one.")
        return {path.stem: path for path in paths}


def _summary(method: Method) -> dict[str, str | None]:
    suffix = {"never": "", "optionally": "[@NETWORK]", "always": "@NETWORK"}[method.takes_network]
    return {"method": method.base + suffix, "formula": method.equation, "source": method.source}
