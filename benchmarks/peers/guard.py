"""Runs a peer in a process of its own, and stops it before it exhausts the machine's memory."""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from contextlib import suppress

import psutil

# What the machine keeps for everything else.
RESERVE_BYTES = 1.5e9
OUT_OF_MEMORY = {"status": "out of memory"}


def guarded(work: Callable[[], dict[str, float]], limit_gb: float) -> dict[str, object]:
    """Watches resident memory. Limiting address space would stop Cornac, which reserves more than it uses."""
    context = multiprocessing.get_context("fork")
    results, sender = context.Pipe(duplex=False)

    def report() -> None:
        try:
            sender.send({"status": "ok", **work()})
        except MemoryError:
            sender.send(OUT_OF_MEMORY)

    child = context.Process(target=report)
    child.start()
    watched = psutil.Process(child.pid)
    exhausted = False
    while child.is_alive():
        if watched.memory_info().rss > limit_gb * 1e9 or psutil.virtual_memory().available < RESERVE_BYTES:
            exhausted = True
            for process in [*watched.children(recursive=True), watched]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        child.join(None if exhausted else 0.05)
    outcome = results.recv() if results.poll() else OUT_OF_MEMORY if exhausted else {"status": "failed"}
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {**outcome, "peak_gb": peak / 1e9}
