"""Predict ratings from who trusts and who distrusts whom."""

from typing import TYPE_CHECKING

from .core.errors import LockedError, TrustrecError, UnknownItemError, UnknownUserError

if TYPE_CHECKING:
    from .api import Trustrec

__all__ = ["LockedError", "Trustrec", "TrustrecError", "UnknownItemError", "UnknownUserError"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # Late, so that `trustrec --help` does not wait for DuckDB.
    if name != "Trustrec":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .api import Trustrec

    return Trustrec
