-- One row: the pair to explain, with the user's own rating if there is one, and the number of other raters.
-- Settings: user, item
select
    {{ user }} as user_key,
    {{ item }} as item_key,
    max(rating) filter (where ratings.user_key = {{ user }}) as hidden_rating,
    count(*) filter (where ratings.user_key <> {{ user }}) as other_raters
from _store.ratings
where ratings.item_key = {{ item }}
