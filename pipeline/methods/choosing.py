"""From the names that a caller gives to a line-up of methods that can serve the call."""

from collections.abc import Mapping

from ..core import Source, TrustrecError
from ..core.settings import Names, name_list
from ..core.sql_files import NAME
from ..data.dataset import Dataset
from .imports.lists import ImportedLists
from .imports.predictions import Imported
from .line_up import LineUp
from .method import Feature
from .registry import Registry


def rating_line_up(
    registry: Registry,
    dataset: Dataset,
    needed: Feature,
    methods: Names | None,
    fallback: str | None = None,
    rounded: bool = False,
    imports: Mapping[str, Source] | None = None,
) -> LineUp:
    """The imports and the fallback come last, unless they are among the methods."""
    outside = {name: Imported(name, file=file) for name, file in _checked(registry, imports).items()}
    names = name_list([*(name_list(methods) or registry.default_for_ratings(dataset)), *outside, fallback or ""])
    chosen = [outside.get(name) or registry.method(name) for name in names]
    for method in chosen:
        method.check(dataset, needed | Feature.RATINGS)
    return LineUp(chosen, names.index(fallback.strip()) if fallback and fallback.strip() else None, rounded)


def list_line_up(
    registry: Registry, dataset: Dataset, methods: Names | None, n: int, imports: Mapping[str, Source] | None = None
) -> LineUp:
    outside = {name: ImportedLists(name, file=file, n=n) for name, file in _checked(registry, imports).items()}
    names = name_list([*(name_list(methods) or registry.default_for_lists(dataset)), *outside])
    return LineUp([outside.get(name) or registry.usable(name, dataset, Feature.LISTS) for name in names])


def _checked(registry: Registry, imports: Mapping[str, Source] | None) -> Mapping[str, Source]:
    for name in imports or {}:
        if not NAME.fullmatch(name) or name in registry.names():
            raise TrustrecError(f"Give the import '{name}' a name of its own, of letters, digits and _.")
    return imports or {}
