{% set hints = ["join order as written"] %}
-- One row per row of `own` and known rater of its item, who may be the user.
-- Inputs: own, arrays
-- Settings: columns
select
    {% for column in columns %}
    unnest(arrays.{{ column }}s) as {{ column }},
    {% endfor %}
    own.*
from {{ arrays }} as arrays
inner join {{ own }} as own on arrays.item_key = own.item_key
