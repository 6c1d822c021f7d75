{% set hints = ["join order as written"] %}
-- One row per known rating of a range of users, and rater of the same item with a higher key.
-- Inputs: known, arrays
-- Settings: first, last
select *
from (
    select own.user_key, own.rating as own_rating, unnest(arrays.rater_keys) as rater_key, unnest(arrays.ratings) as rating
    from {{ arrays }} as arrays
    inner join (select * from {{ known }} as known where user_key between {{ first }} and {{ last }}) as own
        on arrays.item_key = own.item_key
) as unnested
where rater_key > user_key
