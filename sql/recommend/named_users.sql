-- One row per named user. One who was never loaded gets a negative key.
-- Inputs: current
select
    named.user_id,
    coalesce(ids.user_key, -row_number() over (order by named.user_id))::integer as user_key,
    coalesce(ids.user_key in (select present.user_key from {{ current }} as present), false) as is_known
from (select distinct unnest($ids::varchar[]) as user_id) as named
left join _store.user_keys as ids on named.user_id = ids.user_id
