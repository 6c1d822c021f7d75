-- One row per table, with its stored columns and its foreign keys. All names are in quotes.
{% macro quoted(name) %}'"' || replace({{ name }}, '"', '""') || '"'{% endmacro %}
with stored_columns as (
    select table_oid, list({{ quoted("column_name") }} order by column_index) as columns
    from duckdb_columns()
    where not is_generated
    group by table_oid
),

foreign_keys as (
    select
        table_oid,
        list({
            'columns': list_transform(constraint_column_names, lambda name: {{ quoted("name") }}),
            'parent': {{ quoted("schema_name") }} || '.' || {{ quoted("referenced_table") }},
            'parent_columns': list_transform(referenced_column_names, lambda name: {{ quoted("name") }})
        }) as foreign_keys
    from duckdb_constraints()
    where constraint_type = 'FOREIGN KEY'
    group by table_oid
)

select
    {{ quoted("tables.schema_name") }} || '.' || {{ quoted("tables.table_name") }} as name,
    stored_columns.columns,
    foreign_keys.foreign_keys
from duckdb_tables() as tables
inner join stored_columns on tables.table_oid = stored_columns.table_oid
left join foreign_keys on tables.table_oid = foreign_keys.table_oid
where tables.database_name = current_database()
