-- Changes one of DuckDB's settings.
set {{ name }} = $value
