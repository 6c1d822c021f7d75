{# Repeats a pattern for each mask word, with the word's number in place of #. #}
{% macro each(pattern, separator=", ") -%}
{% for word in range(WORDS) %}{{ pattern | replace("#", word) }}{{ separator if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro any_bit(pattern) -%}
({{ each(pattern, " | ") }}) <> 0
{%- endmacro %}

{% macro decayed(hops, settings) -%}
{% if settings.decay == "linear" -%}
(({{ (settings.horizon + 1) | double }} - {{ hops }}) / {{ settings.horizon | double }})
{%- elif settings.decay == "exponential" -%}
power({{ settings.decay_rate | double }}, {{ hops }} - 1)
{%- else -%}
1e0
{%- endif %}
{%- endmacro %}

{# What a network makes of a mask row's verdict: trust (1), distrust (-1) or a dropped pair (0). #}
{% macro sign_in(network, settings) -%}
case verdict{% for verdict, sign in network.signs(settings).items() %} when '{{ verdict }}' then {{ sign }}{% endfor %} end
{%- endmacro %}
