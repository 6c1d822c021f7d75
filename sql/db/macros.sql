{# Whether all the foreign keys of a row named `waiting` lead to rows of the database `fresh`. #}
{% macro has_parents(foreign_keys, fresh) %}
{% for key in foreign_keys %}
    {{ "and " if not loop.first }}(
{% for column in key.columns %}
        waiting.{{ column }} is null or
{% endfor %}
        exists (
            select 1 from {{ fresh }}.{{ key.parent }} as parents
            where {% for column in key.columns %}{{ " and " if not loop.first }}parents.{{ key.parent_columns[loop.index0] }} = waiting.{{ column }}{% endfor +%}
        )
    )
{% endfor %}
{% endmacro %}
