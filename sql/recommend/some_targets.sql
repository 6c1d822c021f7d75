-- One row per target with a rating, or per target without one.
-- Inputs: targets
-- Settings: is_rated
select * from {{ targets }} where (hidden_rating is not null) = {{ is_rated }}
