"""Starts or borrows a SparkSession, and words its errors."""

import logging
import os
import re
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from ...core import TrustrecError

# These apply to trustrec's own copy of a session.
SETTINGS = {
    "spark.sql.ansi.enabled": "true",
    "spark.sql.caseSensitive": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    "spark.sql.legacy.ctePrecedencePolicy": "CORRECTED",
    "spark.sql.legacy.parquet.nanosAsLong": "true",
    # Keys and masks pack so well that a file which looks small enough to broadcast often is not.
    "spark.sql.sources.fileCompressionFactor": "8",
    # Where the other side's partitions are small, the pairs need no sorting.
    "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold": "64m",
    # Java only interprets longer methods, and a line-up of many formulas can make one.
    "spark.sql.codegen.hugeMethodLimit": "8000",
    # It finds nothing in these queries, and is slow on wide ones.
    "spark.sql.constraintPropagation.enabled": "false",
}
PARTITIONS = "spark.sql.shuffle.partitions"
LOOPBACK = "127.0.0.1"


def start(master: str | None) -> SparkSession:
    """Memory, cores and all else come from Spark's own configuration."""
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise TrustrecError("Spark needs Java 17 or later. Install it, or set JAVA_HOME.")
    builder = SparkSession.Builder().appName("trustrec")
    # A failure becomes one message, without Spark's stack traces.
    builder.config("spark.log.level", "OFF").config("spark.ui.showConsoleProgress", "false")
    logging.getLogger("SQLQueryContextLogger").disabled = True
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")  # no DataFrame passes between them
    if master:
        builder.master(master)
    is_local = (master or "").startswith("local")
    if is_local:
        # No other machine takes part, so none is let in.
        os.environ.setdefault("SPARK_LOCAL_IP", LOOPBACK)
        builder.config("spark.driver.host", LOOPBACK).config("spark.ui.enabled", "false")
    session = builder.getOrCreate()
    if is_local and not session.sparkContext.getConf().contains(PARTITIONS):
        session.conf.set(PARTITIONS, 8 * session.sparkContext.defaultParallelism)  # Spark's 200 suit a cluster
    return session


def isolated(session: SparkSession) -> SparkSession:
    """A copy with the same cluster and configuration, whose views and settings do not touch the original."""
    if not isinstance(session, SparkSession) or not hasattr(session, "_jsparkSession"):
        raise TrustrecError("`spark` takes a classic SparkSession. Spark Connect has no file API.")
    own = SparkSession(session.sparkContext, session._jsparkSession.cloneSession())
    for name, value in SETTINGS.items():
        own.conf.set(name, value)
    return own


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (PySparkException, Py4JError) as error:
        lines = [line for line in str(error).splitlines() if line.strip()] or [type(error).__name__]
        causes = [line for line in lines if line.startswith(("Caused by: ", ": "))] or lines[:1]
        cause = re.sub(r"^(Caused by)?: |\s*SQLSTATE.*", "", causes[-1])[:600]
        if "OutOfMemory" in cause:
            cause += ". Raise spark.executor.memory, spark.driver.memory or spark.sql.shuffle.partitions."
        raise TrustrecError(f"Spark: {cause}") from error
