"""Lets a writer and readers share a file, which DuckDB alone does not.

While others read the file, a writer works on a copy, which then takes the file's place in one step. A reader goes on
with the file that it has open, and moves to the new one at its next call.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock, Timeout

from ..core.console import note
from ..core.drafts import drafts_in
from ..core.errors import LockedError, TrustrecError
from ..core.terms import option
from .failures import UNCHANGED
from .spilling import sweep
from .storage import connect

PAUSE_SECONDS = 0.1


def patiently[Result](attempt: Callable[[], Result], seconds: float) -> Result:
    """Tries again while the file is locked."""
    deadline, is_announced = time.monotonic() + seconds, False
    while True:
        try:
            return attempt()
        except LockedError as error:
            if time.monotonic() >= deadline:
                raise LockedError(f"{error} Close it, or try again with a longer {option('wait')}.") from None
            if not is_announced:
                note(f"{error} Waiting for up to {seconds:g} s.")
            is_announced = True
            time.sleep(PAUSE_SECONDS)


@contextmanager
def working_copy(path: str) -> Iterator[Path]:
    """Yields a copy of the database, which replaces it if all goes well. Close the copy before the block ends."""
    file = Path(path).resolve()
    lock = file.with_name(f".{file.name}.lock")
    with ExitStack() as stack:
        if not os.access(file, os.W_OK):
            raise TrustrecError(f"There is no permission to write {path}.")
        try:  # keeps out those who write a copy
            stack.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            raise LockedError(f"{path} is locked by another command that writes to it.") from None
        stack.callback(_remove, lock)  # while it is held. FileLock does not count a lock on a removed file.
        stack.enter_context(closing(connect(file, path, write=False)))  # keeps out those who write in place
        sweep(file, write=False)
        copy = stack.enter_context(drafts_in(file.parent)) / file.name
        # It stays open, since closing any handle of a file gives up the process's locks on it.
        with copy.open("wb") as written:
            shutil.copyfileobj(stack.enter_context(file.open("rb")), written, 2**22)
        if has_log := _log(file).exists():  # what a killed writer had committed
            shutil.copyfile(_log(file), _log(copy))
        yield copy
        if _log(copy).exists():
            raise TrustrecError(f"The new version of {path} could not be completed. {UNCHANGED} Check the disk's room.")
        _take_place(copy, file)
        if has_log:
            _log(file).unlink(missing_ok=True)


def _take_place(copy: Path, file: Path) -> None:
    with copy.open("rb") as written:
        os.fsync(written.fileno())
    for owner in (-1, file.stat().st_uid):  # only root may give a file away, but others may keep its group
        with suppress(PermissionError):
            os.chown(copy, owner, file.stat().st_gid)
    shutil.copymode(file, copy)
    copy.replace(file)


def _remove(lock: Path) -> None:
    with suppress(OSError):  # another user's, or on Windows
        lock.unlink()


def _log(file: Path) -> Path:
    return Path(f"{file}.wal")
