-- One row: how many ratings are hidden, and how many there are.
select count(*) filter (where fold >= 0) as hidden, count(*) as ratings from assigned_ratings
