-- One row per user in one batch.
-- Inputs: plan
-- Settings: batch, by_edges
select user_key from {{ plan }} where batch = {{ batch }} and by_edges = {{ by_edges }}
