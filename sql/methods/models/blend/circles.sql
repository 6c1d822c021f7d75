-- One row per user with a direct edge, and each kind of circle: its size, and its members' shrunken mean offset.
-- Inputs: edges, users
with ties as (
    select source_key as user_key, target_key as member_key, weight, true as outgoing from {{ edges }} as edges
    union all
    select target_key as user_key, source_key as member_key, weight, false as outgoing from {{ edges }} as edges
)

select
    {% for circle, member in [
        ("trusted", "outgoing and weight > 0"), ("trusting", "not outgoing and weight > 0"),
        ("distrusted", "outgoing and weight < 0"), ("distrusting", "not outgoing and weight < 0"),
    ] %}
    ln(1 + count(*) filter (where {{ member }})) as {{ circle }}_size,
    sum(abs(ties.weight) * members.bias) filter (where {{ member }})
    / (sum(abs(ties.weight)) filter (where {{ member }} and members.bias is not null) + 3) as {{ circle }}_bias,
    {% endfor %}
    ties.user_key
from ties
left join {{ users }} as members on ties.member_key = members.user_key
group by ties.user_key
