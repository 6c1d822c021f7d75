"""Turns what can go wrong underneath into one message."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ..core import TrustrecError, option

UNCHANGED = "The database is as it was."
NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
# DuckDB gives no error number. It ends the line with the system's words for it, after the file's name in quotes.
_FAILED_WRITE = re.compile(rf'"([^"]*)": (?:{"|".join(map(os.strerror, NO_ROOM))})"?$', re.MULTILINE)


@contextmanager
def explained(database: str) -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException as error:
        raise KeyboardInterrupt from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # DuckDB's other way to report Ctrl-C
            raise KeyboardInterrupt from error
        raise
    except (duckdb.OutOfMemoryException, MemoryError) as error:
        raise TrustrecError(
            f"Out of memory. {UNCHANGED} Give a larger {option('memory')}, or fewer {option('threads')}."
        ) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.errno in NO_ROOM:
            raise _no_room(error.filename or database) from error
        raise TrustrecError(f"{error.filename}: {error.strerror}." if error.filename else str(error)) from error
    except duckdb.Error as error:
        is_of_files = isinstance(error, duckdb.IOException | duckdb.TransactionException | duckdb.FatalException)
        if is_of_files and (failed := _FAILED_WRITE.search(str(error))):
            raise _no_room(failed[1]) from error
        raise TrustrecError(str(error).strip()) from error


def _no_room(file: object) -> TrustrecError:
    return TrustrecError(f"No room on the disk for {file}. {UNCHANGED} Free some space.")
