{% set hints = ["join order as written"] %}
-- One row per user of the batch and item among the first in everybody's order, as far down as its list can reach.
-- Each item that is barred for the user, or that the user's raters may pull down, adds a place.
-- Inputs: items, users, barred, pulled_down
-- Settings: n
with depths as (
    select user_key, sum(places)::bigint as depth
    from (
        select user_key, {{ n }} as places from {{ users }}
        union all
        select user_key, 1 as places from {{ barred }}
        union all
        select user_key, items as places from {{ pulled_down }} as pulled_down
    ) as skipped
    group by user_key
)

select depths.user_key, items.item_key from {{ items }} as items inner join depths on items.place <= depths.depth
