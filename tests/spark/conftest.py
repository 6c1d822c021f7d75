import local_cluster
import pytest

# The statements are many and short, so the time goes into preparing them. None of this changes a plan.
JAVA_OPTIONS = (
    "-XX:TieredStopAtLevel=1",  # the optimising compiler would cost more than it saves
    "-XX:ReservedCodeCacheSize=400m",  # without that compiler the default is too small for Spark
    "-XX:MetaspaceSize=512m",  # or the growing number of classes causes full collections
)
SETTINGS = {
    # Each project has a session of its own, and they can share the code that Spark generates.
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.sql.codegen.cache.maxEntries": 5000,
    # The tests read the plans as trees, not as text.
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.maxPlanStringLength": 1000,
    # Each process would take seconds to build Unicode's tables.
    "spark.sql.icu.caseMappings.enabled": "false",
}


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    folder, options = tmp_path_factory.mktemp("spark"), " ".join(JAVA_OPTIONS)
    session = local_cluster.start(folder, megabytes=1536, partitions=4, java_options=options, further=SETTINGS)
    yield session
    session.stop()
