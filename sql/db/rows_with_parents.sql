-- One row per waiting row whose foreign keys all lead to rows of the database `fresh`. It may delete them instead.
-- Inputs: waiting
-- Settings: foreign_keys, fresh, deletes
{{ "delete" if deletes else "select *" }} from {{ waiting }} as waiting
where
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
