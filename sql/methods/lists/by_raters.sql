{% set hints = ["join order as written"] %}
{% set linked, similar = "linked" in raters, "similar" in raters %}
-- One row per user in the batch and item rated by someone who matters to it, with each formula's value.
-- It starts from those raters, where the evaluation starts from the item. The formulas are the same.
with voices as (
    select
        {% if network %}
        case when trust + distrust > 0 then hops end as {{ network }}_hops,
        coalesce(trust, 0e0) as {{ network }}_trust,
        coalesce(distrust, 0e0) as {{ network }}_distrust,
        {% endif %}
        {% if neighbours %}
        coalesce(similarity, 0e0) as similarity,
        {% endif %}
        user_key,
        rater_key
    {% if network and neighbours %}
    from list_links {{ "full" if linked and similar else "left" if linked else "right" }} join neighbours
        using (user_key, rater_key)
    {% else %}
    from {{ "list_links" if network else "neighbours" }}
    {% endif %}
),

pairs as (
    select *
    from raters
    inner join (
        select voices.*{% for fact in pair_facts %}, batch_targets.{{ fact }}{% endfor %}

        from voices
        inner join batch_targets on voices.user_key = batch_targets.user_key
    ) as voices using (rater_key)
)

select
    {% for formula in formulas %}
    ({{ formula.expression }})::double as score_{{ loop.index0 }},
    {% endfor %}
    user_key,
    item_key
from pairs
group by {% for fact in pair_facts %}{{ fact }}, {% endfor %}user_key, item_key
