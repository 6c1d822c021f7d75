{# The one rule from a network's weight to trust and distrust. Trust that does not exceed the threshold counts as 0. #}
{% macro trust(weight, threshold) -%}
case when {{ weight }} > {{ threshold | double }} + {{ ZERO }} then {{ weight }} else 0e0 end
{%- endmacro %}

{% macro distrust(weight) -%}
case when {{ weight }} < -{{ ZERO }} then -({{ weight }}) else 0e0 end
{%- endmacro %}
