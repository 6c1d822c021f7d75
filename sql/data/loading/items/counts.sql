-- One row: how many items have facts, how many are rated, how many are both, and an id of each kind.
with rated as (
    select item_keys.item_id
    from _store.item_keys
    semi join _store.ratings on item_keys.item_key = ratings.item_key
)

select
    count(item_facts.item_id) as described,
    count(rated.item_id) as rated,
    count(*) filter (where item_facts.item_id = rated.item_id) as shared,
    min(item_facts.item_id) as example,
    min(rated.item_id) as rated_example
from _store.item_facts
full join rated on item_facts.item_id = rated.item_id
