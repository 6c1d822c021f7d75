-- Puts one of DuckDB's settings back to its default.
reset {{ name }}
