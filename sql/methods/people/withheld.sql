-- One row per edge that the fit may not see while it learns: a hidden one, or a reverse that would give it away.
-- That is any reverse where edges are mutual, and in a forecast one that was stated later.
-- Inputs: hidden, edges
-- Settings: mutual, forecasts
select user_key as source_key, item_key as target_key from {{ hidden }}
union all
select reverse.source_key, reverse.target_key
from {{ hidden }} as hidden
inner join {{ edges }} as own on hidden.user_key = own.source_key and hidden.item_key = own.target_key
inner join {{ edges }} as reverse on own.target_key = reverse.source_key and own.source_key = reverse.target_key
where {{ mutual }} or ({{ forecasts }} and reverse.stated_at > own.stated_at)
