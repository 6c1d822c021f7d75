"""Paths and other sources, as users give them."""

import os
from pathlib import Path

lazy import pandas as pd

type File = str | os.PathLike[str]
type Source = File | pd.DataFrame  # a text may also be a database's URL


def user_path(path: File) -> Path:
    """Path.expanduser would raise at a name such as `~$ratings.xlsx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
