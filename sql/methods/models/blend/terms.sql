{% set sides = [("user", "item"), ("item", "user")] %}
{% set traits = ["bias", "spread", "extremity", "company_bias", "company_activity", "peer_bias", "reliable_bias"] %}
-- One row per target: the sum of its offsets, and the terms of the regression that corrects that sum.
-- Missing evidence counts as 0. Doubt falls from 1 toward 0 as the ratings of a user or an item add up.
-- Inputs: targets, users, items, by_pair, by_user
-- Settings: compared, signs
with profiled as (
    select
        {% for side, other in sides %}
        {% for trait in traits + ["bias_centre", "bias_slope", "activity_centre", "activity_slope"] %}
        coalesce({{ side }}s.{{ trait }}, 0) as {{ side }}_{{ trait }},
        {% endfor %}
        ln(1 + coalesce({{ side }}s.ratings, 0)) as {{ side }}_activity,
        4 / (4 + coalesce({{ side }}s.ratings, 0)) as {{ side }}_doubt,
        {% endfor %}
        targets.user_key,
        targets.item_key
    from {{ targets }} as targets
    left join {{ users }} as users on targets.user_key = users.user_key
    left join {{ items }} as items on targets.item_key = items.item_key
)

select
    profiled.user_key,
    profiled.item_key,
    user_bias + item_bias as biases,
    [
        1,
        {% for side, other in sides %}
        {% for trait in traits + ["activity"] %}
        {{ side }}_{{ trait }},
        {{ side }}_{{ trait }} * {{ side }}_doubt,
        {{ side }}_{{ trait }} * {{ other }}_bias,
        {{ side }}_{{ trait }} * {{ side }}_bias,
        {% endfor %}
        {% for trait in ["bias", "activity"] %}
        {{ side }}_{{ trait }}_slope * ({{ other }}_{{ trait }} - {{ side }}_{{ trait }}_centre),
        {{ side }}_{{ trait }}_slope * ({{ other }}_{{ trait }} - {{ side }}_{{ trait }}_centre) * {{ other }}_doubt,
        {% endfor %}
        {{ side }}_doubt,
        {% endfor %}
        {% for side in compared %}
        {% for weight in ["overlap", "overlap_4", "agreement", "agreement_2", "agreement_4", "activity"] %}
        coalesce({{ side }}_neighbours.by_{{ weight }}, 0),
        {% endfor %}
        {% endfor %}
        {% for sign in signs %}
        {% for circle in [sign ~ "ed", sign ~ "ing"] %}
        coalesce(circles.{{ circle }}_size, 0),
        coalesce(circles.{{ circle }}_bias, 0),
        coalesce(circles.{{ circle }}_bias, 0) * user_doubt,
        {% endfor %}
        coalesce(followers.by_{{ sign }}ing, 0),
        -- The raters whom the network reaches in one hop, and in more.
        coalesce(reached.score_{{ 2 * loop.index0 }}, 0),
        coalesce(reached.score_{{ 2 * loop.index0 + 1 }}, 0),
        {% endfor %}
        user_doubt * item_doubt,
        user_activity * item_activity
    ]::double[] as terms
from profiled
{% for name, table in by_pair.items() %}
left join {{ table }} as {{ name }} using (user_key, item_key)
{% endfor %}
{% for name, table in by_user.items() %}
left join {{ table }} as {{ name }} using (user_key)
{% endfor %}
