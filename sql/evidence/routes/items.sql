{% set hints = ["join order as written"] %}
-- One row per row of `mine` and other known rater of its item.
-- Inputs: mine, raters
select mine.*, raters.rater_key, raters.rating, raters.deviation
from {{ raters }} as raters
inner join {{ mine }} as mine on raters.item_key = mine.item_key and raters.rater_key <> mine.user_key
