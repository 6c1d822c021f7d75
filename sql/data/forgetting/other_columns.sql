-- One row per column in which an id may stand without a key: any in the user's own tables, and stored text.
select
    list_contains($schemas, columns.schema_name) as is_stored,
    concat_ws('.', nullif(columns.schema_name, 'main'), columns.table_name, columns.column_name) as place,
    format('"{}"."{}"', replace(columns.schema_name, '"', '""'), replace(columns.table_name, '"', '""')) as quoted_table,
    format('"{}"', replace(columns.column_name, '"', '""')) as quoted_column
from duckdb_columns() as columns
inner join duckdb_tables() as tables on columns.table_oid = tables.table_oid
where
    columns.database_name = current_database()
    and (not is_stored or (columns.data_type = 'VARCHAR' and columns.table_name <> 'rejected_rows'))
order by place
