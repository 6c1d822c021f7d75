-- One row per item, as a target for a user of whom nothing is known.
-- Inputs: items
select -1 as user_key, item_key from {{ items }}
