-- One row per generated edge: each user draws two others to trust.
-- Settings: users
select distinct
    users.id as source,
    (users.id + 1 + (md5_number_lower(concat_ws(' ', 'edge', users.id, draws.id)) % ({{ users }} - 1))::integer) % {{ users }} as target
from range({{ users }}) as users (id)
cross join range(2) as draws (id)
order by source, target
