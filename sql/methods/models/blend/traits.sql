-- One row per target: the profiles of its user and of its item, side by side. An unseen one has 0 for every trait.
-- Doubt falls from 1 toward 0 as the ratings of a user or an item add up. A taste is what the user's line through
-- the residuals says of an item like this one, and an appeal is what the item's line says of such a user.
-- Inputs: targets, users, items
select
    targets.user_key,
    targets.item_key,
    {% for side in ["user", "item"] %}
    coalesce({{ side }}s.bias, 0) as {{ side }}_bias,
    coalesce({{ side }}s.spread, 0) as {{ side }}_spread,
    coalesce({{ side }}s.extremity, 0) as {{ side }}_extremity,
    coalesce({{ side }}s.company_bias, 0) as {{ side }}_company_bias,
    coalesce({{ side }}s.company_activity, 0) as {{ side }}_company_activity,
    coalesce({{ side }}s.peer_bias, 0) as {{ side }}_peer_bias,
    coalesce({{ side }}s.reliable_bias, 0) as {{ side }}_reliable_bias,
    ln(1 + coalesce({{ side }}s.ratings, 0)) as {{ side }}_activity,
    4 / (4 + coalesce({{ side }}s.ratings, 0)) as {{ side }}_doubt,
    {% endfor %}
    coalesce(users.bias_slope, 0) * (item_bias - coalesce(users.bias_centre, 0)) as taste_for_bias,
    coalesce(users.activity_slope, 0) * (item_activity - coalesce(users.activity_centre, 0)) as taste_for_activity,
    coalesce(items.bias_slope, 0) * (user_bias - coalesce(items.bias_centre, 0)) as appeal_to_bias,
    coalesce(items.activity_slope, 0) * (user_activity - coalesce(items.activity_centre, 0)) as appeal_to_activity
from {{ targets }} as targets
left join {{ users }} as users on targets.user_key = users.user_key
left join {{ items }} as items on targets.item_key = items.item_key
