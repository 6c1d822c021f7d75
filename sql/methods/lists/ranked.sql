-- One row per user and rank, as a list keeps it.
-- Inputs: top
select * exclude (id, pairs_scored), id as item_id from {{ top }}
