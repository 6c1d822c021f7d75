-- One row per rating that some fold hides. The higher its `closeness`, the sooner a smaller split would know it.
-- Inputs: assigned
select user_key, item_key, rating, fold, closeness from {{ assigned }} where fold >= 0
