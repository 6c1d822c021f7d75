"""Opens DuckDB's own shell on a database."""

import subprocess
import sys
from contextlib import suppress

from ..core import TrustrecError, option
from .duck import DuckEngine
from .templates import sql


def run_shell(engine: DuckEngine, *, write: bool, mode: str | None) -> int:
    """Closes the engine, hands its file and its limits to the shell, and returns the shell's exit status."""
    settings = engine.record(sql("db/shell_settings"))
    if settings["path"] is None:
        raise TrustrecError(f"A shell needs a database file. Give one with {option('db')}.")
    engine.close()
    options = ["-cmd", settings["statements"], *(["-cmd", f".mode {mode}"] if mode else [])]
    command = [sys.executable, "-P", "-m", "duckdb_cli", *options, *([] if write else ["-readonly"])]
    with subprocess.Popen([*command, f"duckdb:{settings['path']}"]) as shell:
        while shell.returncode is None:
            with suppress(KeyboardInterrupt):  # Ctrl-C is for the shell's query
                shell.wait()
    return shell.returncode
