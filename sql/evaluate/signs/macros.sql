{# The mean of some signs, drawn towards 0 by one more edge of no sign. #}
{% macro lean(sum_of_signs, edges) -%}
(({{ sum_of_signs }}) / ({{ edges }} + 1))
{%- endmacro %}
