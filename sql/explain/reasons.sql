-- One row per part of a ranker's score, the largest first.
-- Inputs: reasons
select
    $method as method,
    reasons.part,
    raters.user_id as rater_id,
    items.item_id as own_item_id,
    reasons.contribution,
    sum(reasons.contribution) over () as score
from {{ reasons }} as reasons
left join _store.user_keys as raters on reasons.rater_key = raters.user_key
left join _store.item_keys as items on reasons.item_key = items.item_key
order by reasons.contribution desc, reasons.part, raters.user_id, items.item_id
