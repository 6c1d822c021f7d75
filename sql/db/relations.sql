-- One row per public relation, and per table or view that the user has added beside them.
select table_name as name
from information_schema.tables
where table_catalog = current_database() and table_schema = 'main'
order by name
