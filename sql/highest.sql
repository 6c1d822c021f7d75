-- One row: the highest value of an expression.
select coalesce(max({{ expression }}), {{ otherwise }}) as highest from {{ relation }}
