-- One row per user and item that the user's followers like.
-- Inputs: nearest
select subject_key as rater_key, item_key, likeness::float as likeness from {{ nearest }} order by subject_key
