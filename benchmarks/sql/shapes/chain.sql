-- One row per generated edge: each user trusts the next.
-- Settings: users
select id as source, id + 1 as target from range({{ users }} - 1) as users (id)
