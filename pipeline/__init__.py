"""Predict ratings from who trusts and who distrusts whom."""

from typing import TYPE_CHECKING

from .errors import TrustrecError

if TYPE_CHECKING:
    from .api import Trustrec

__all__ = ["Trustrec", "TrustrecError"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # Late, so that `trustrec --help` does not wait for DuckDB.
    if name != "Trustrec":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .api import Trustrec

    return Trustrec
