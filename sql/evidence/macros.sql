{# Two keys as one number, which joins and groups faster. #}
{% macro pair_key(high, low) -%}
({{ high }}::bigint * 4294967296 + {{ low }})
{%- endmacro %}

{# O'Donovan and Smyth: a rater is right about a user's rating if their deviations lie within epsilon. #}
{% macro is_right(deviation, own_deviation, epsilon) -%}
(abs({{ deviation }} - {{ own_deviation }}) <= {{ epsilon | double }} + {{ ZERO }})::integer
{%- endmacro %}
