-- One row per item, with its place in an order that is the same for every user. Ties go to the lower id.
-- Inputs: scores
-- Settings: kind
select scores.item_key, row_number() over (order by scores.score desc nulls last, ids.{{ kind }}_id) as place
from {{ scores }} as scores
inner join _store.{{ kind }}_keys as ids on scores.item_key = ids.{{ kind }}_key
