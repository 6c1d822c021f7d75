import local_cluster
import pytest


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    # The statements are many and short, so the optimising compiler would cost more than it saves.
    quick = "-XX:TieredStopAtLevel=1"
    session = local_cluster.start(tmp_path_factory.mktemp("spark"), megabytes=1536, partitions=4, java_options=quick)
    yield session
    session.stop()
