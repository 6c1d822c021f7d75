"""The temporary folders beside a database: what DuckDB spills, and inputs that are unpacked."""

import glob
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from .duck import DuckEngine
from .templates import sql

_UNPACKED = "trustrec_temp_input"


def spill_folder(file: Path | None, write: bool) -> Path:
    """A name that nothing has yet. DuckDB makes the folder when it first spills, and removes it on closing."""
    token = uuid4().hex[:8]
    if file is None or not os.access(file.parent, os.W_OK):
        return Path(tempfile.gettempdir()) / f"trustrec-{token}"
    return Path(f"{file}.tmp-write-{token}" if write else f"{file}.tmp-read-inode{file.stat().st_ino}-{token}")


@contextmanager
def scratch_folder(engine: DuckEngine) -> Iterator[Path]:
    """Lies beside the spill folder, so that the next command sweeps up both after a kill."""
    spill = Path(engine.record(sql("db/settings"))["spill_folder"])
    with tempfile.TemporaryDirectory(prefix=f"{spill.name}-", dir=spill.parent) as folder:
        Path(folder, _UNPACKED).mkdir()
        yield Path(folder, _UNPACKED)


def sweep(file: Path, write: bool, *, spare_readers: bool = True) -> None:
    """Removes what killed commands left. A folder's name proves nothing, so only known contents are removed.

    Call it with the file open. No other writer is then at work, and for a writer no reader either,
    except of an earlier file at the same path. Such a reader's folder is spared for a day.
    """
    endings = r"\.tmp(-[-\w]+)?" if write else r"\.tmp-write-[-\w]+"
    for folder in file.parent.glob(f"{glob.escape(file.name)}.tmp*"):
        if re.fullmatch(endings, folder.name.removeprefix(file.name)) and not folder.is_symlink():
            with suppress(OSError):
                inode = re.search(r"\.tmp-read-inode(\d+)-[-\w]+$", folder.name)
                of_earlier_file = inode and int(inode[1]) != file.stat().st_ino
                if spare_readers and of_earlier_file and time.time() - folder.stat().st_mtime < 24 * 3600:
                    continue
                spilled, unpacked = list(folder.glob("duckdb_temp_*")), list(folder.glob(_UNPACKED))
                for path in spilled:
                    path.unlink()
                for path in unpacked:
                    shutil.rmtree(path)
                if spilled or unpacked:
                    folder.rmdir()
