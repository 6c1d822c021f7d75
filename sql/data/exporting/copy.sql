-- Writes the query's rows to a file.
copy (
{{ rows }}
) to $output_path ({{ "format parquet, compression zstd" if kind == "parquet" else "format csv, header" }})
