"""A signal ends a command quietly, whatever error a library makes of it."""

import signal
import subprocess
import sys

import pytest

# DuckDB raises an error of its own for one that arises in Python below it, as when it imports a module.
CHILD = """
import signal, duckdb
from trustrec.cli import main
from trustrec.db.failures import explained
from trustrec.project import Project

def status(self):
    with explained("data.duckdb"):
        try:
            signal.raise_signal({number})
        except BaseException:
            raise {error} from None

signal.signal(signal.SIGINT, signal.default_int_handler)
Project.status = status
main()
"""


@pytest.mark.parametrize(
    ("number", "error"),
    [
        (signal.SIGTERM, "duckdb.InvalidInputException('Required module failed to import')"),
        (signal.SIGTERM, "RuntimeError('Query interrupted')"),
        (signal.SIGINT, "ImportError('initialization failed')"),
    ],
)
def test_the_status_is_that_of_the_signal_and_nothing_is_printed(number, error):
    child = CHILD.format(number=int(number), error=error)
    done = subprocess.run([sys.executable, "-c", child, "status"], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (128 + number, "", "")
