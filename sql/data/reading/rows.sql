-- One row per row of the source, in its order, with a `remark` on any that is not simply good.
-- It is kept in memory, where an empty column takes as much room as a full one. So the caller names the `columns`.
-- Inputs: checked
-- Settings: columns, others
select
    {{ columns | join(", ") }},
{% if others is not none %}
    cast([{% for index in others %}trim(coalesce(c{{ index }}, '')){{ ", " if not loop.last }}{% endfor %}] as varchar[]) as others,
{% endif %}
    cast(case
        when skipped_as is not null then skipped_as
        when problem is not null then 'bad'
        when is_misprint then 'misprint'
    end as enum ('misprint', 'blank', 'comment', 'bad')) as remark
from {{ checked }} as checked
