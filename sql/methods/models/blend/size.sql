-- One row: how many ordered pairs of users share an item (or of items a user), and the largest
-- count of ratings up to which those items (or users) stay within the budget of pairs.
-- Inputs: others
-- Settings: budget
with by_count as (
    select
        ratings,
        sum(ratings * ratings) as pairs
    from {{ others }}
    group by ratings
),

running as (
    select
        ratings,
        sum(pairs) over (order by ratings) as pairs
    from by_count
)

select
    coalesce(max(pairs), 0) as pairs,
    coalesce(max(ratings) filter (where pairs <= {{ budget }}), 0) as busiest
from running
