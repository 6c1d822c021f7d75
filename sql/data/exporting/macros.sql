{# A spreadsheet runs a CSV field that starts with one of these signs, unless it is a plain number.
   Text that already has apostrophes there gets one more, so that no two ids become the same. #}
{% macro is_formula(text) -%}
(regexp_matches({{ text }}, '^[\s'']*[-=+@]') and not regexp_full_match({{ text }}, '[-+][0-9]*\.?[0-9]*'))
{%- endmacro %}

{% macro guarded(text) -%}
if({{ is_formula(text) }}, '''' || {{ text }}, {{ text }})
{%- endmacro %}

{# The id in a file that came back from an export. An id that is stored with the apostrophe keeps it. #}
{% macro unguarded(kind) -%}
{% set id = kind ~ "_id" %}
if(
    starts_with({{ id }}, '''') and {{ is_formula(id) }}
    and {{ id }} not in (select stored.{{ id }} from _store.{{ kind }}_keys as stored where starts_with(stored.{{ id }}, '''')),
    {{ id }}[2:],
    {{ id }}
)
{%- endmacro %}
