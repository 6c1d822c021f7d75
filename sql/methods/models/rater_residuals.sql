-- One row per known rating of a target's item, with its residual in place of the rating.
select user_key, item_key, residual as rating
from {{ model }}_residuals
where item_key in (select targets.item_key from {{ targets }} as targets)
