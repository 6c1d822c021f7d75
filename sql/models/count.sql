-- One row: the number of known ratings.
select count(*) as ratings from {{ known }}
