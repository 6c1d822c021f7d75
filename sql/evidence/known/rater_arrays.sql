-- One row per item with known ratings, of those in one part: its raters, in three arrays of the same order.
-- Inputs: raters
-- Settings: part, parts
select item_key, list(rater_key) as rater_keys, list(rating) as ratings, list(deviation) as deviations
from {{ raters }} as raters
where item_key % {{ parts }} = {{ part }}
group by item_key
