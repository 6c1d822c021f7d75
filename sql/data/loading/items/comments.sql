-- One row per statement that describes the view `items` or one of its columns as it is described now.
select format('comment on view items is ''{}''', replace(comment, '''', '''''')) as statement
from duckdb_views()
where database_name = current_database() and schema_name = 'main' and view_name = 'items' and comment is not null
union all
select format('comment on column items.{} is ''{}''', column_name, replace(comment, '''', '''''')) as statement
from duckdb_columns()
where
    database_name = current_database() and schema_name = 'main' and table_name = 'items'
    and list_contains($own, column_name) and comment is not null
