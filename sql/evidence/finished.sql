{% set hints = ["join order as written"] %}
{# CASE, because `least` and `greatest` would turn a missing value into an end of the scale. #}
{% macro clamped(value) -%}
case
    when not isfinite({{ value }}) then null
    when {{ value }} < {{ dataset.scale_min | double }} then {{ dataset.scale_min | double }}
    when {{ value }} > {{ dataset.scale_max | double }} then {{ dataset.scale_max | double }}
    else {{ value }}
end
{%- endmacro %}
{% macro snapped(value) -%}
{% set low, step = dataset.scale_min | double, dataset.scale_step | double %}
round({{ low }} + {{ step }} * floor(({{ clamped(value) }} - ({{ low }})) / {{ step }} + 0.5 + {{ ZERO }}), 12)
{%- endmacro %}
-- One row per target in the batch, with each method's prediction on the scale.
with gathered as (
    select
        {% for source in sources %}
        {{ source }} as raw_{{ loop.index0 }},
        {% endfor %}
        scores.*
    from (
{{ scores }}
    ) as scores
    {% for table in tables %}
    left join (select * from {{ table }} where user_key in (select batch_users.user_key from batch_users)) as {{ table }}
        on scores.user_key = {{ table }}.user_key and scores.item_key = {{ table }}.item_key
    {% endfor %}
),

on_scale as (
    select
        {% for source in sources %}
        {% set raw = "raw_%d" % loop.index0 %}
        {{ clamped(snapped(raw) if rounded and dataset.scale_step else raw) }} as own_{{ loop.index0 }},
        {% endfor %}
        *
    from gathered
)

select
    {% for source in sources %}
    {% if fallback is none %}
    own_{{ loop.index0 }} as prediction_{{ loop.index0 }},
    {% else %}
    coalesce(own_{{ loop.index0 }}, own_{{ fallback }}) as prediction_{{ loop.index0 }},
    own_{{ loop.index0 }} is null and own_{{ fallback }} is not null as filled_{{ loop.index0 }},
    {% endif %}
    {% endfor %}
    {% for column in carried %}
    {{ column }},
    {% endfor %}
    user_key,
    item_key
from on_scale
