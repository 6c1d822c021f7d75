-- One row per item that somebody credible likes, in the order of popularity.
-- Inputs: items
select item_key, likes as score from {{ items }} where likes > 0
