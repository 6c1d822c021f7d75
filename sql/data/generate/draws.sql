{# Random numbers that depend only on the seed, a purpose and some keys: not on threads, order or version. #}

{% macro uniform(purpose, keys) -%}
((md5_number_lower(concat_ws(':', {{ seed }}, '{{ purpose }}', {{ keys }})) >> 12) + 0.5e0) / pow(2, 52)
{%- endmacro %}

{# A whole number from 0 to choices - 1. #}
{% macro pick(purpose, keys, choices) -%}
floor({{ uniform(purpose, keys) }} * ({{ choices }}))::bigint
{%- endmacro %}

{# Standard normal, by Box and Muller's transform. #}
{% macro normal(purpose, keys) -%}
(sqrt(-2 * ln({{ uniform(purpose ~ " radius", keys) }})) * cos(2 * pi() * {{ uniform(purpose ~ " angle", keys) }}))
{%- endmacro %}

{% macro moment(purpose, keys, days) -%}
timestamp '2020-01-01' + to_seconds({{ pick(purpose, keys, days * 86400) }})
{%- endmacro %}
