import pytest
from loading import fresh


@pytest.fixture
def engine(flags):
    return fresh()
