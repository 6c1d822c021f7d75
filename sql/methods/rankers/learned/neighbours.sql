{% from "methods/rankers/macros.sql" import exact %}
-- One row per item and neighbour, where either is among the other's nearest. `share` is the neighbour's part of the
-- item's squared likenesses, and `share_back` the item's part of the neighbour's.
-- Inputs: nearest, items
-- Settings: keep
with shares as (
    select
        *,
        {{ exact("likeness * likeness / sum(likeness * likeness) over (partition by subject_key)", 20) }} as share
    from {{ nearest }}
),

both_ways as (
    select subject_key as item_key, item_key as neighbour_key, likeness, share, 0 as share_back from shares
    union all
    select shares.item_key, shares.subject_key as neighbour_key, 0 as likeness, 0 as share, shares.share as share_back
    from shares
    inner join {{ items }} as items on shares.subject_key = items.item_key
    qualify row_number() over (partition by shares.item_key order by shares.share + items.draw * 1e-7 desc) <= {{ keep }}
)

select
    item_key,
    neighbour_key,
    max(likeness)::float as likeness,
    max(share)::float as share,
    max(share_back)::float as share_back
from both_ways
group by item_key, neighbour_key
order by item_key
