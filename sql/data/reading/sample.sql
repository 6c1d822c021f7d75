-- One row per row at the top of a Parquet file or a DataFrame.
select {{ "cast(columns(*) as varchar)" if as_text else "*" }}
from {{ "read_parquet($paths, hive_partitioning = false)" if reader == "parquet" else "given_frame" }}
limit {{ rows if as_text else 0 }}
