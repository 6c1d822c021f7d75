{% set hints = ["join order as written"] %}
-- One row per row of `mine` and known rater of its item, who may be the user.
-- Inputs: mine, arrays
-- Settings: columns
select
    {% for column in columns %}
    unnest(arrays.{{ column }}s) as {{ column }},
    {% endfor %}
    mine.*
from {{ arrays }} as arrays
inner join {{ mine }} as mine on arrays.item_key = mine.item_key
