-- One row per user of the batch: how far down everybody's order its list can reach.
-- Each item that is barred for the user, or that the user's raters may pull down, adds a place.
-- Inputs: users, barred, pulled_down
-- Settings: n
select user_key, sum(places)::bigint as depth
from (
    select user_key, {{ n }} as places from {{ users }}
    union all
    select user_key, 1 as places from {{ barred }}
    union all
    select user_key, items as places from {{ pulled_down }} as pulled_down
) as skipped
group by user_key
