-- One row: the highest value of a column.
select coalesce(max({{ column }}), {{ otherwise }}) as highest from {{ relation }}
