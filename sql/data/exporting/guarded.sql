-- One row per row of the query, with the apostrophes of pipeline/data/exporting/guard.py in its text.
-- Inputs: rows
-- Settings: columns
select
{% for name, is_text in columns %}
{% set text = "cast(column_%d as varchar)" % loop.index0 %}
{% if is_text %}
    if(regexp_full_match({{ text }}, $guard_start) and not regexp_full_match({{ text }}, $guard_number), '''', '')
    || regexp_replace({{ text }}, $guard_inside, '\1''\2', 'g')
{% else %}
    column_{{ loop.index0 }}
{% endif %}
        as "{{ name | replace('"', '""') }}"{{ "," if not loop.last }}
{% endfor %}
from {{ rows }} as exported (column_{{ range(columns | length) | join(", column_") }})
