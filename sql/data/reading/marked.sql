{% from "data/reading/macros.sql" import all_cells, has, trimmed %}
-- One row per row of cells, with what it is `skipped_as` if it is no row of the table.
-- Inputs: rows
-- Settings: cells, least_width, table_end
{% set width = cells.sample.width %}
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
        when c{{ least_width - 1 }} is null or {{ trimmed("c%d" % (least_width - 1), cells.marks) }} = ''
            then case when regexp_full_match(concat({{ all_cells(width + 1) }}), '[\s\p{Z}]*') then 'blank' end
        -- Files that were joined end to end repeat their header.
        when $header_end <> '' and {{ trimmed("c%d" % (width - 1), cells.marks) }} = $last_name
            then case when trim(c{{ [width - 2, 0] | max }}) || chr(10) || $last_name = $header_end then 'comment' end
    end as skipped_as,
    {{ is_text }} and c{{ width }} is not null and trim(concat(c{{ width }}, c{{ width + 1 }})) <> '' as is_long,
    *
from {{ rows }} as cells
