-- One row per stored rating, as digest.sql takes it. The value is a count, or the place on the scale in 52 bits.
-- Settings: lowest, span
select
    user_key as first_key,
    item_key as second_key,
    coalesce(events, cast((rating - ({{ lowest | double }})) / {{ span | double }} * 4503599627370496e0 as bigint)) as value,
    rated_at as time
from _store.ratings
