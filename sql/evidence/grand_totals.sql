-- One row for all known ratings.
select sum(ratings)::bigint as ratings, sum(total) as total from user_totals
