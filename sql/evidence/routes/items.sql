{% set hints = ["join order as written"] %}
-- One row per row of `own` and other known rater of its item.
-- Inputs: own, raters
select own.*, raters.rater_key, raters.rating, raters.deviation
from {{ raters }} as raters
inner join {{ own }} as own on raters.item_key = own.item_key and raters.rater_key <> own.user_key
