-- One row per user with targets.
-- Inputs: targets
select distinct user_key from {{ targets }} as targets
