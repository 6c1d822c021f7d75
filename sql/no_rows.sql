-- The columns of a relation, without its rows.
select * from {{ relation }} where false
