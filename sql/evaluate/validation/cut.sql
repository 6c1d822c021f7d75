-- One row: the time from which the newest share of the ratings was given. Ratings without a time do not count.
-- Inputs: ratings
-- Settings: share
select quantile_disc(dated.rated_at, -{{ share | double }}) as cut from {{ ratings }} as dated
