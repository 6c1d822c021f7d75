"""Predict ratings from who trusts and who distrusts whom."""

from .core.errors import LockedError, TrustrecError, UnknownItemError, UnknownUserError
from .core.version import VERSION
lazy from .project import Trustrec  # so that `trustrec --help` does not wait for DuckDB

__all__ = ["LockedError", "Trustrec", "TrustrecError", "UnknownItemError", "UnknownUserError"]
__version__ = VERSION
