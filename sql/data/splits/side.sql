-- One row per rating that a fold knows, or per rating that it hides.
-- Inputs: assigned
-- Settings: fold, comparison
select user_key, item_key, rating from {{ assigned }} where fold {{ comparison }} {{ fold }}
