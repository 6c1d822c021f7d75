{# An array with one entry per method, with the method's number in place of #. #}
{% macro by_method(pattern, methods) -%}
[{% for method in range(methods) %}{{ pattern | replace("#", method) }}{{ ", " if not loop.last }}{% endfor %}]
{%- endmacro %}
