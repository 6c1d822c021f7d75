"""Times a peer's work on a sample of users, on every core."""

import math
import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Users = NDArray[np.int64]

_work: Callable[[Users], Any]


def _call_work(users: Users) -> Any:
    return _work(users)


@dataclass
class Trial:
    """Work per user is scaled up from the sample. Fixed work, such as fitting, is not."""

    share: float
    seed: int
    threads: int
    fixed_seconds: float = 0
    sample_seconds: float = 0

    def sample(self, users: Users) -> Users:
        size = math.ceil(self.share * len(users))
        self.share = size / len(users)
        return np.sort(np.random.default_rng(self.seed).choice(users, size, replace=False))

    @contextmanager
    def fixed(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.fixed_seconds += time.perf_counter() - started

    @contextmanager
    def scaled(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.sample_seconds += time.perf_counter() - started

    def spread(self, work: Callable[[Users], Any], users: Users) -> list[Any]:
        """Runs single-threaded work on every core. Forked workers inherit it and its model, uncopied."""
        global _work
        _work = work
        parts = min(len(users), 16 * self.threads)
        with ProcessPoolExecutor(self.threads, multiprocessing.get_context("fork")) as pool:
            with self.fixed():
                pool.submit(int).result()  # Starts the workers.
            with self.scaled():
                return list(pool.map(_call_work, [users[part::parts] for part in range(parts)]))

    def figures(self) -> dict[str, float]:
        return {
            "seconds": self.fixed_seconds + self.sample_seconds / self.share,
            "fixed_seconds": self.fixed_seconds,
            "sample_seconds": self.sample_seconds,
            "share": self.share,
        }
