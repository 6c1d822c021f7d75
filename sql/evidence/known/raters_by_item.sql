{% set crowded_key = "item_key" %}
-- One row per known rating, sorted so that an item's pairs come together and their sums stay in the cache.
-- Inputs: raters
select * from {{ raters }} as raters order by item_key
