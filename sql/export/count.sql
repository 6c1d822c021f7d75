-- One row: how many rows a relation has.
select count(*) as rows from {{ relation }}
