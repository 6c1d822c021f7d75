import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from trustrec.cli.flags import Flags
from trustrec.core.terms import spelling

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # as the command does, since imports make many objects and little garbage


@pytest.fixture
def flags():
    """Messages name options as the command line does."""
    earlier = spelling.set(Flags())
    yield
    spelling.reset(earlier)


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("TRUSTREC_DATA")
    if not folder:
        pytest.skip("needs the public data sets: set TRUSTREC_DATA")

    def find(*parts):
        path = Path(folder).resolve().joinpath(*parts)
        if not path.exists():
            pytest.skip(f"needs {'/'.join(parts)} in TRUSTREC_DATA")
        return path

    return find
