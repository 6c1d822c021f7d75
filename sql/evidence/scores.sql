{% set hints = ["join order as written"] %}
-- One row per target of the batch, with each formula's value before clamping.
-- Inputs: targets, users, sums, given
-- Settings: expressions
select
    {% for expression in expressions %}
    {{ expression }}::double as score_{{ loop.index0 }},
    {% endfor %}
    targets.*
from {{ targets }} as targets
{% for relation in sums %}
left join {{ relation }} as sums_{{ loop.index0 }} on targets.target = sums_{{ loop.index0 }}.target
{% endfor %}
{% for place, relation in given.items() %}
left join (
    select * from {{ relation }} as predicted where user_key in (select users.user_key from {{ users }} as users)
) as given_{{ place }} on targets.user_key = given_{{ place }}.user_key and targets.item_key = given_{{ place }}.item_key
{% endfor %}
