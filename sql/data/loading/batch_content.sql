-- One row per pair in a batch of events, as digest.sql takes it.
-- Inputs: batch
select user_key as first_key, item_key as second_key, events as value, rated_at as time from {{ batch }} as batch
