-- One row per rating that some fold hides.
-- Inputs: assigned
select user_key, item_key, rating, fold from {{ assigned }} where fold >= 0
