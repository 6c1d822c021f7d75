-- Every row of a relation.
select * from {{ relation }}
