"""Files that appear whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock

PREFIX = ".trustrec-"


@contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """Yields a hidden folder for files that are not yet whole, and removes those that killed commands left.

    The writer holds a lock, which the system frees however the writer ends.
    """
    for drafts in folder.glob(f"{PREFIX}*/locked-drafts"):
        with suppress(OSError):  # the lock is held, or the folder is another user's
            with FileLock(drafts.with_name("lock"), blocking=False):
                shutil.rmtree(drafts)
            shutil.rmtree(drafts.parent)
    with tempfile.TemporaryDirectory(prefix=PREFIX, dir=folder) as own, FileLock(Path(own, "lock")):
        drafts = Path(own, "locked-drafts")
        drafts.mkdir()
        yield drafts


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which takes the place of `path` if all goes well."""
    with drafts_in(path.parent) as drafts:
        draft = drafts / "draft"
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
