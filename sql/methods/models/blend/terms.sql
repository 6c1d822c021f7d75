-- One row per target: the sum of its offsets, and the terms of the regression that corrects that sum.
-- Missing evidence counts as 0. Evidence that a fit never has is left out, since the work grows with the terms squared.
-- Inputs: traits, by_pair, circles
-- Settings: compared, with_distrust
select
    traits.user_key,
    traits.item_key,
    user_bias + item_bias as biases,
    [
        1,
        {% for trait in ["bias", "activity", "spread", "extremity", "company_bias", "company_activity", "peer_bias", "reliable_bias"] %}
        user_{{ trait }}, user_{{ trait }} * user_doubt, user_{{ trait }} * user_bias, user_{{ trait }} * item_bias,
        item_{{ trait }}, item_{{ trait }} * item_doubt, item_{{ trait }} * user_bias, item_{{ trait }} * item_bias,
        {% endfor %}
        taste_for_bias, taste_for_bias * item_doubt, taste_for_activity, taste_for_activity * item_doubt,
        appeal_to_bias, appeal_to_bias * user_doubt, appeal_to_activity, appeal_to_activity * user_doubt,
        {% for side in compared %}
        coalesce({{ side }}_neighbours.by_overlap, 0),
        coalesce({{ side }}_neighbours.by_overlap_4, 0),
        coalesce({{ side }}_neighbours.by_agreement, 0),
        coalesce({{ side }}_neighbours.by_agreement_2, 0),
        coalesce({{ side }}_neighbours.by_agreement_4, 0),
        coalesce({{ side }}_neighbours.by_activity, 0),
        {% endfor %}
        {% if circles %}
        coalesce(trusted_size, 0), coalesce(trusted_bias, 0), coalesce(trusted_bias, 0) * user_doubt,
        coalesce(trusting_size, 0), coalesce(trusting_bias, 0), coalesce(trusting_bias, 0) * user_doubt,
        coalesce(followers.by_trusting, 0),
        coalesce(reached.score_0, 0), -- the raters who are trusted at one hop
        coalesce(reached.score_1, 0), -- and at more
        {% endif %}
        {% if with_distrust %}
        coalesce(distrusted_size, 0), coalesce(distrusted_bias, 0), coalesce(distrusted_bias, 0) * user_doubt,
        coalesce(distrusting_size, 0), coalesce(distrusting_bias, 0), coalesce(distrusting_bias, 0) * user_doubt,
        coalesce(followers.by_distrusting, 0),
        coalesce(reached.score_2, 0), -- the raters who are distrusted at one hop
        coalesce(reached.score_3, 0), -- and at more
        {% endif %}
        user_doubt, item_doubt, user_doubt * item_doubt, user_activity * item_activity
    ]::double[] as terms
from {{ traits }} as traits
{% for name, table in by_pair.items() %}
left join {{ table }} as {{ name }} using (user_key, item_key)
{% endfor %}
{% if circles %}
left join {{ circles }} as circles using (user_key)
{% endif %}
