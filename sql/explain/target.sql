-- One row: the pair to explain, with the user's own rating if there is one.
select {{ user }} as user_key, {{ item }} as item_key, max(rating) as rating, count(*) > 0 as is_rated
from explained_raters
where user_key = {{ user }}
