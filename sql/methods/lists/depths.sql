-- One row per user in the batch: how far down everybody's order its list can reach.
-- Each item that is barred for the user, or that the user's raters may pull down, adds a place.
select user_key, sum(places)::bigint as depth
from (
    select user_key, {{ wish.n }} as places from batch_users
    union all
    select user_key, 1 as places from list_barred
    {% if voices %}
    union all
    select user_key, lowers as places from {{ voices }}
    {% endif %}
) as skipped
group by user_key
