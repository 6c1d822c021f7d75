-- One row: how many a relation has.
select count(*) as size from {{ relation }}
