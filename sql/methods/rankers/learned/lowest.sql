-- One row: the lowest popularity and mean vote that the fit saw often enough to learn from.
-- Inputs: features
select quantile_disc(popularity, 0.01) as popularity, quantile_disc(mean_vote, 0.01) as mean_vote from {{ features }}
