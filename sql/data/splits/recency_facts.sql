-- One row about a split by recency: the users whom it leaves whole or cuts within one time, and their later edges.
-- Inputs: assigned
with users as (
    select
        user_key,
        min(rated_at) filter (where fold = 0) as first_hidden,
        max(rated_at) filter (where fold < 0) as last_known
    from {{ assigned }}
    group by user_key
)

select
    count(*) - count(first_hidden) as unscored_users,
    count(*) filter (where first_hidden = last_known) as tied_users,
    (
        select count(*)
        from _store.edges
        inner join users as sources on edges.source_key = sources.user_key
        where edges.stated_at >= sources.first_hidden
    ) as later_edges
from users
