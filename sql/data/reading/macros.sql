{# A constant of the program's own, never a user's text. #}
{% macro literal(text) %}'{{ text | replace("'", "''") }}'{% endmacro %}

{# Whether the source has one of the marks. If not, the optimiser drops the check that follows it. #}
{% macro has(marks) %}{{ "true" if varargs | select("in", marks) | list else "false" }}{% endmacro %}

{# A cell without the blanks around it, the NULs that fill fixed-width fields, or a byte order mark. #}
{% macro trimmed(cell, marks) -%}
case
    when
        ({{ has(marks, "\t") }} and contains({{ cell }}, chr(9)))
        or ({{ has(marks, "\0") }} and (contains({{ cell }}, chr(0)) or contains({{ cell }}, '{{ "\ufeff" }}')))
        then regexp_replace(replace({{ cell }}, '{{ "\ufeff" }}', ''), '^[\p{Zs}\t\x00]+|[\p{Zs}\t\x00]+$', '', 'g')
    when {{ has(marks, " ", "é") }} then trim({{ cell }})
    else {{ cell }}
end
{%- endmacro %}

{# c0, c1, ... #}
{% macro all_cells(count) %}c{{ range(count) | join(", c") }}{% endmacro %}
