"""Predict ratings from who trusts and who distrusts whom."""

from typing import TYPE_CHECKING

from .core.errors import LockedError, TrustrecError, UnknownItemError, UnknownUserError
from .core.version import VERSION

if TYPE_CHECKING:
    from .project import Trustrec

__all__ = ["LockedError", "Trustrec", "TrustrecError", "UnknownItemError", "UnknownUserError"]
__version__ = VERSION


def __getattr__(name: str) -> object:
    # Late, so that `trustrec --help` does not wait for DuckDB.
    if name != "Trustrec":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .project import Trustrec

    return Trustrec
