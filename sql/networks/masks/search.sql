{% set hints = ["join order as written", "any row order"] %}
-- One row per mask of a batch of blocks: breadth-first search from many sources at once, with one bit for each.
-- `next_level` and `last_level` read `inner_levels`, and `verdicts` reads `all_levels`.
-- Inputs: first_level, next_level, last_level, verdicts
with recursive inner_levels as (
    select * from {{ first_level }} as first_level
    union all
    select * from {{ next_level }} as next_level
),

-- The last level is by far the largest. Outside the recursion it is copied less, and can spill to disk.
all_levels as (
    select * from inner_levels
    union all
    select * from {{ last_level }} as last_level
)

select * from {{ verdicts }} as verdicts
