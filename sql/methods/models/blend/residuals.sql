-- One row per known rating: what the offsets leave unexplained, beside the offsets and counts.
-- Inputs: scores, users, items
select
    scores.user_key,
    scores.item_key,
    scores.score,
    scores.score - users.bias - items.bias as residual,
    users.bias as user_bias,
    items.bias as item_bias,
    ln(1 + users.ratings) as user_activity,
    ln(1 + items.ratings) as item_activity
from {{ scores }} as scores
inner join {{ users }} as users on scores.user_key = users.user_key
inner join {{ items }} as items on scores.item_key = items.item_key
