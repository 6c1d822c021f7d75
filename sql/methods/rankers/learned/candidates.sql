{% set hints = ["join order as written"] %}
{% from "methods/rankers/learned/macros.sql" import at_most %}
-- One row per user of the batch and item among its best by the rough score. Somebody who counts must like the item.
-- Inputs: rough, items
-- Settings: keep
select
    rough.user_key,
    unnest(arg_max(rough.item_key, rough.score + 4e-3 * items.popularity + 1e-9 * items.draw, {{ at_most(keep) }})) as item_key
from {{ rough }} as rough
inner join {{ items }} as items on rough.item_key = items.item_key
where items.likes > 0 or rough.is_trusted
group by rough.user_key
