import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
