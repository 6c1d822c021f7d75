{% set hints = ["join order as written"] %}
-- One row per target in the batch, with each predictor's value before clamping.
{% if pairs %}
with pairs as (
    select * from (
        {% include "evidence/pairs.sql" %}

    ) as evidence
    union all by name
    -- One row without a rater, so that a formula also has its say where nobody else rated the item.
    select {% for fact in pair_facts %}{{ fact }}, {% endfor %}target from batch_targets
),

aggregated as (
    select
        {% for formula in formulas %}
        {% if formula.over_raters %}
        ({{ formula.expression }}) as score_{{ loop.index0 }},
        {% endif %}
        {% endfor %}
        target
    from pairs
    group by {% for fact in pair_facts %}{{ fact }}, {% endfor %}target
)

{% endif %}
select
    {% for formula in formulas %}
    ({{ "score_%d" % loop.index0 if formula.over_raters else formula.expression }})::double as score_{{ loop.index0 }},
    {% endfor %}
    batch_targets.*
from batch_targets
{% if pairs %}
left join aggregated on batch_targets.target = aggregated.target
{% endif %}
