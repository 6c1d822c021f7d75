-- One row for all known ratings.
-- Inputs: user_totals
select sum(ratings)::bigint as ratings, sum(total) as total from {{ user_totals }}
