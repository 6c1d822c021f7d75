-- One row per table and view, with its columns and, for a view, its definition.
select
    if(columns.schema_name = 'main', '', columns.schema_name || '.') || columns.table_name as relation,
    any_value(views.sql) as definition,
    list(columns.column_name order by columns.column_index) as names,
    list(columns.data_type order by columns.column_index) as types
from duckdb_columns() as columns
left join duckdb_views() as views on columns.table_oid = views.view_oid
where not columns.internal
group by relation
