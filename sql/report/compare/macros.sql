{# A sum of doubles depends on the order of its terms, and so on which thread is first. These two make it exact. #}

{# Rounds off the last bits, so that such values add up exactly until their sum passes `ceiling`, a power of two. #}
{% macro addable(value, ceiling) -%}
(({{ value }} + {{ ceiling | double }}) - {{ ceiling | double }})
{%- endmacro %}

{# Where no ceiling is known: adds whole numbers of 2^-16, and what is left in whole numbers of 2^-44. #}
{% macro exact_sum(value) -%}
{% set scaled = "(%s * 65536e0)" % value %}
((sum(floor({{ scaled }})) + sum(floor(({{ scaled }} - floor({{ scaled }})) * 268435456e0)) / 268435456e0) / 65536e0)
{%- endmacro %}
