-- One row per item and rank.
-- Inputs: nearest
select
    items.item_id,
    row_number() over (partition by nearest.subject_key order by nearest.likeness desc, others.item_id) as rank,
    others.item_id as similar_id,
    nearest.likeness as score
from {{ nearest }} as nearest
inner join _store.item_keys as items on nearest.subject_key = items.item_key
inner join _store.item_keys as others on nearest.item_key = others.item_key
order by items.item_id, rank
