{% set hints = ["join order as written"] %}
-- One row per row of `mine` and other known rater of its item.
-- Inputs: mine, arrays
-- Settings: columns
select *
from (
    select
        {% for column in columns %}
        unnest(arrays.{{ column }}s) as {{ column }},
        {% endfor %}
        mine.*
    from {{ arrays }} as arrays
    inner join {{ mine }} as mine on arrays.item_key = mine.item_key
) as unnested
where rater_key <> user_key
