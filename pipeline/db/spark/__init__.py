"""Runs the same templates on Spark. `dialect`, `spreading` and `schema` need neither pyspark nor Java."""
