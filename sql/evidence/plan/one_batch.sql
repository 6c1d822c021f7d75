-- One row per user with targets, all in one batch for each route.
-- Inputs: costs
select *, 0 as batch from {{ costs }} as costs
