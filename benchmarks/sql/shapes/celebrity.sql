-- One row per generated edge: everybody trusts user 0, who trusts them all.
-- Settings: users
select unnest([0, id]) as source, unnest([id, 0]) as target from range(1, {{ users }}) as users (id)
