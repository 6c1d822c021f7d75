"""Paths as users type them."""

import os
from pathlib import Path


def user_path(path: str | os.PathLike[str]) -> Path:
    """Path.expanduser would raise at a name such as `~$ratings.xlsx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
