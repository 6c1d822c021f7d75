-- One row: the stored edges' counts, and a fingerprint that ignores keys and order.
-- Dated statements are all that a time split sees beyond the edges, so without any the edges say it all.
with history as (
    select list, source_key, target_key, stated_weight, stated_at
    from _store.statements
    where source_key <> target_key and (select count(stated_at) from _store.statements) > 0
    qualify row_number() over (partition by source_key, target_key, list, stated_at order by position desc) = 1
),

content as (
    select 'edges' as list, source_key, target_key, stated_weight, stated_at from _store.edges
    union all
    select list, source_key, target_key, stated_weight, stated_at from history
),

hashed as (
    select
        bit_xor(
            hash(hash(content.list, sources.user_id, targets.user_id, content.stated_weight, content.stated_at))
        ) as content_hash
    from content
    inner join _store.user_keys as sources on content.source_key = sources.user_key
    inner join _store.user_keys as targets on content.target_key = targets.user_key
)

select
    count(*) filter (where weight > 0) as trust_edges,
    count(*) filter (where weight < 0) as distrust_edges,
    (select md5(cast(content_hash as varchar)) from hashed) as edges_fingerprint
from _store.edges
