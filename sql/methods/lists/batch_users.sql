-- One row per user of one batch.
-- Inputs: places
-- Settings: first, size
select user_key from {{ places }} where place >= {{ first }} and place < {{ first + size }}
