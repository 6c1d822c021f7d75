-- One row per user in the batch.
select user_key from list_places where place >= {{ first }} and place < {{ first + size }}
