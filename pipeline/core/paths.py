"""Paths as users type them."""

import os
from pathlib import Path

File = str | os.PathLike[str]


def user_path(path: File) -> Path:
    """Path.expanduser would raise at a name such as `~$ratings.xlsx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
