{% set hints = ["join order as written"] %}
-- One row per row of `mine` and rater of its item to whom the user has an edge.
-- Inputs: mine, raters, links
select mine.*, raters.rater_key, raters.rating, raters.deviation
from {{ raters }} as raters
inner join ({{ mine }} as mine inner join {{ links }} as links on mine.user_key = links.user_key)
    on raters.item_key = mine.item_key and raters.rater_key = links.rater_key
