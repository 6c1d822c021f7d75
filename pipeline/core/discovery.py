"""Finds the members of a registry, so that adding one takes nothing but its file."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any


def discover(package: ModuleType, name: str) -> list[Any]:
    """The value that each module of the package has under `name`, in the order of the modules' names."""
    modules = (import_module(f"{package.__name__}.{found}") for found in names_in(package))
    return [getattr(module, name) for module in modules]


def names_in(package: ModuleType) -> list[str]:
    """Those of its modules, without importing them."""
    return [found.name for found in iter_modules(package.__path__)]
