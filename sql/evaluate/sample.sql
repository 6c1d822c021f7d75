-- One row per user in a sample. The draw is a hash of the seed and the id, so a larger sample holds a smaller one.
-- Inputs: users
-- Settings: count, seed
select user_keys.user_key
from {{ users }} as users
inner join _store.user_keys on users.user_key = user_keys.user_key
order by md5(concat('{{ seed }}:sample:', user_keys.user_id))
limit {{ count }}
