-- One row per user of the batch with a bit. A slot plus a rater's key numbers the pair of mask word and rater without
-- gaps, which lets DuckDB look it up in an array in place of a hash table.
-- Inputs: positions, users
-- Settings: user_count
select user_key, block, word, source_bit, (block * {{ WORDS }} + word)::bigint * {{ user_count }} as slot
from {{ positions }} as positions
where user_key in (select users.user_key from {{ users }} as users)
