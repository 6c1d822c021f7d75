-- One row per edge, in the order of the stored ones: a batch of users then reads only its own part.
-- Inputs: edges
select source_key, target_key, weight, stated_weight, stated_at from {{ edges }} as edges order by source_key, target_key
