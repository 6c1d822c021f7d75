-- One row per row of the query, written to a file.
-- Inputs: rows
-- Settings: kind
copy {{ rows }} to $output_path ({{ "format parquet, compression zstd" if kind == "parquet" else "format csv, header" }})
