-- One row per shuffled edge that collides.
-- Inputs: edges
select edge from {{ edges }} where collides
