"""A filter's source together with the part of it to read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..core import File, TrustrecError, option
from ..core.settings import Repeated


@dataclass(frozen=True)
class Part(os.PathLike[str]):
    """It passes for the file or URL itself."""

    source: File
    part: str  # a table, a sheet or a query

    def __fspath__(self) -> str:
        return os.fspath(self.source)


def with_parts(name: str, given: Any, parts: str | Sequence[str] | None) -> Any:
    """Joins an option to its `-from`, which is given once for all its sources or once for each."""
    if not parts:
        return given
    sources = list(given) if isinstance(given, list | tuple) else [given]
    parts = [parts] * len(sources) if isinstance(parts, str) else list(parts) * (len(sources) if len(parts) == 1 else 1)
    pairs = list(zip(sources, parts, strict=False))
    if len(parts) != len(sources) or not all(isinstance(source, str | os.PathLike) for source, part in pairs if part):
        raise TrustrecError(
            f"{option(f'{name}_from')} goes with a file or a URL in {option(name)}. "
            "Give it once for all, or once for each."
        )
    return Repeated(Part(source, part) if part else source for source, part in pairs)
