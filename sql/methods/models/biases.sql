-- One row per target: the mean plus its offsets. An unseen user or item has no offset.
select
    targets.user_key,
    targets.item_key,
    moments.mean + moments.unit * (coalesce(users.bias, 0) + coalesce(items.bias, 0)) as prediction
from {{ targets }} as targets
left join {{ model }}_user_offsets as users on targets.user_key = users.user_key
left join {{ model }}_item_offsets as items on targets.item_key = items.item_key
cross join {{ model }}_moments as moments
