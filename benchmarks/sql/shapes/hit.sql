-- One row per generated rating: every user rates one hit, and one of 997 niche items.
-- Settings: users
select user_id, item_id, 1 + user_id * length(item_id) % 5 as rating
from (select id as user_id, unnest(['hit', 'niche' || id % 997]) as item_id from range({{ users }}) as users (id))
