-- One row per user and rank, as a list keeps it. With few users, sorting all their scores costs less than avoiding it.
-- Inputs: scores
-- Settings: n, kind
select
    scored.*,
    row_number() over (partition by scored.user_key order by scored.score desc, ids.{{ kind }}_id) as rank,
    ids.{{ kind }}_id as item_id
from _store.{{ kind }}_keys as ids
inner join {{ scores }} as scored on ids.{{ kind }}_key = scored.item_key
qualify rank <= {{ n }}
