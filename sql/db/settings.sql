-- One row: how DuckDB is set up.
select
    current_setting('temp_directory') as spill_folder,
    parse_formatted_bytes(current_setting('memory_limit')) as memory,
    counted.count as connections
from duckdb_connection_count() as counted
