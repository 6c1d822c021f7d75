{% set hints = ["join order as written"] %}
-- One row per row of `own` and rater of its item to whom the user has an edge.
-- Inputs: own, raters, links
select own.*, raters.rater_key, raters.rating, raters.deviation
from {{ raters }} as raters
inner join ({{ own }} as own inner join {{ links }} as links on own.user_key = links.user_key)
    on raters.item_key = own.item_key and raters.rater_key = links.rater_key
