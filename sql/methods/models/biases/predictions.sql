-- One row per target: the mean plus its offsets. An unseen user or item has no offset.
-- Inputs: targets, users, items, moments
select
    targets.user_key,
    targets.item_key,
    moments.mean + moments.unit * (coalesce(users.bias, 0) + coalesce(items.bias, 0)) as prediction
from {{ targets }} as targets
left join {{ users }} as users on targets.user_key = users.user_key
left join {{ items }} as items on targets.item_key = items.item_key
cross join {{ moments }} as moments
