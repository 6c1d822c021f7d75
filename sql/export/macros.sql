{# A spreadsheet runs a CSV field that starts with one of these signs, unless it is a plain number.
   Text that already has apostrophes there gets one more, so that no two ids become the same. #}
{% macro is_formula(text) -%}
(regexp_matches({{ text }}, '^[\s'']*[-=+@]') and not regexp_full_match({{ text }}, '[-+][0-9]*\.?[0-9]*'))
{%- endmacro %}

{% macro guarded(text) -%}
if({{ is_formula(text) }}, '''' || {{ text }}, {{ text }})
{%- endmacro %}
