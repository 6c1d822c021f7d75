{# Two keys as one number, which joins and groups faster. #}
{% macro pair_key(high, low) -%}
({{ high }}::bigint * 4294967296 + {{ low }})
{%- endmacro %}

{# O'Donovan and Smyth: a rater is right about a user's rating if their deviations lie within epsilon. #}
{% macro is_right(deviation, own_deviation, epsilon) -%}
(abs({{ deviation }} - {{ own_deviation }}) <= {{ epsilon | double }} + {{ ZERO }})::integer
{%- endmacro %}

{# One user's bit from each plane, as the binary digits of one number. #}
{% macro code(planes) -%}
{% for plane in planes %}(masks.{{ plane }} & pairs.source_bit <> 0)::bigint * {{ 2**loop.index0 }}{{ " + " if not loop.last }}{% endfor %}
{%- endmacro %}
