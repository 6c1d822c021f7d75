{% from "data/reading/macros.sql" import all_cells, has %}
-- One row per row of cells, with what it is `skipped_as` if it is no row of the table.
-- Inputs: rows
-- Settings: cells, least_width, has_header, table_end
{% set width = cells.width %}
{% set is_text = cells.separator != "" %}
select
    case
        -- Database shells end a table with a rule or a count of its rows.
        when
            {{ is_text }} and (c1 is null or starts_with(c0, '('))
            and regexp_full_match(concat_ws(' ', {{ all_cells(width + 1) }}), '{{ table_end }}')
            then 'comment'
        when {{ is_text }} and {{ has(cells.marks, "#", "%") }} and (starts_with(c0, '#') or starts_with(c0, '%'))
            then case when regexp_matches(c0, '^[#%]+(\s|$)') or c{{ least_width - 1 }} is null then 'comment' end
        -- Files that were joined end to end repeat their header, which is known by its last two names.
        when {{ has_header }} and contains(c{{ width - 1 }}, $last_name)
            then case when trim(c{{ width - 1 }}) = $last_name and trim(c{{ [width - 2, 0] | max }}) = $other_name then 'comment' end
        when c{{ least_width - 1 }} is null or c0 < '!' or ({{ least_width == 1 }} and starts_with(c0, chr(160)))
            then case when regexp_full_match(concat({{ all_cells(width + 1) }}), '[\s\p{Z}]*') then 'blank' end
    end as skipped_as,
    case when {{ is_text }} and c{{ width }} is not null then trim(concat(c{{ width }}, c{{ width + 1 }})) <> '' end as is_long,
    *
from {{ rows }} as cells
