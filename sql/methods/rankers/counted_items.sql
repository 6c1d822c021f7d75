-- One row per item with a vote that counts for everybody.
-- Inputs: items
select item_key, score from {{ items }} where ratings > 0
