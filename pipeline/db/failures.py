"""Turns what can go wrong underneath into one message."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ..core.errors import TrustrecError

UNCHANGED = "The database is as it was."


@contextmanager
def explained(database: str) -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException as error:
        raise KeyboardInterrupt from error
    except RuntimeError as error:
        # DuckDB reports Ctrl-C during a query this way.
        if "interrupted" in str(error).lower():
            raise KeyboardInterrupt from error
        raise
    except (duckdb.OutOfMemoryException, MemoryError) as error:
        raise TrustrecError(f"Out of memory. {UNCHANGED} Give a larger --memory, or fewer --threads.") from error
    except BrokenPipeError:
        raise
    except (duckdb.Error, OSError) as error:
        if any(cause in str(error) for cause in ("No space left", "File too large", "quota exceeded")):
            raise TrustrecError(f"No room on the disk for {database}. {UNCHANGED} Free some space.") from error
        if isinstance(error, OSError) and error.filename:
            raise TrustrecError(f"{error.filename}: {error.strerror}.") from error
        raise TrustrecError(str(error).strip()) from error
