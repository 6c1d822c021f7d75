-- One row per rating, by user and item.
-- Inputs: keyed
-- Settings: columns
select {{ columns | join(", ") }} from {{ keyed }} as keyed order by user_key, item_key
