-- One row per shuffled edge that does not collide.
-- Inputs: edges
select source_key, target_key, weight, stated_weight, stated_at from {{ edges }} where not collides
