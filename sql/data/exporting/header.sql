{% from "data/exporting/macros.sql" import guarded %}
-- One row per column name, guarded like a field: a pivot turns ids into names.
select {{ guarded("name") }} as name from unnest($names) as header (name)
