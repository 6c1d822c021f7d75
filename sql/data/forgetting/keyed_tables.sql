-- One row per stored table that has users' keys, with those columns. In the fit of `people`, items are users too.
select columns.schema_name || '.' || columns.table_name as name, list(columns.column_name) as keys
from duckdb_columns() as columns
inner join duckdb_tables() as tables on columns.table_oid = tables.table_oid
where
    columns.database_name = current_database() and list_contains($schemas, columns.schema_name)
    and (
        list_contains($keys, columns.column_name)
        or (
            ends_with(columns.column_name, '_key') and exists (
                select 1 from _store.fits
                where fits.method = 'people' and starts_with(columns.table_name, 'fit_' || fits.fit_id || '_')
            )
        )
    )
group by name
order by name
