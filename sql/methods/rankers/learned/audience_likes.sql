{% set hints = ["join order as written"] %}
{% from "methods/rankers/macros.sql" import exact %}
{% from "methods/rankers/learned/macros.sql" import at_most %}
-- One row per subject of one part, and item among those that its audience likes most, for the item's popularity.
-- Inputs: audiences, likes, items
-- Settings: part, parts, keep, of_items
with shared as (
    -- Grouping by one number is quicker than by two.
    select (audiences.subject_key::bigint << 32) + likes.item_key as pair, sum(likes.weight) as weight
    from {{ likes }} as likes
    inner join (select * from {{ audiences }} where subject_key % {{ parts }} = {{ part }}) as audiences
        on likes.user_key = audiences.user_key
    where not ({{ of_items }} and audiences.subject_key = likes.item_key)
    group by pair
),

nearest as (
    select
        (shared.pair >> 32)::integer as subject_key,
        unnest(arg_max(items.item_key, shared.weight * items.scale, {{ at_most(keep) }})) as item_key,
        unnest(max(shared.weight * items.scale, {{ at_most(keep) }})) as likeness
    from shared
    inner join {{ items }} as items on (shared.pair & 4294967295)::integer = items.item_key
    group by subject_key
)

select nearest.subject_key, nearest.item_key, {{ exact("nearest.likeness / sqrt(sizes.audience + 1)", 20) }} as likeness
from nearest
inner join (
    select distinct subject_key, audience from {{ audiences }} where subject_key % {{ parts }} = {{ part }}
) as sizes on nearest.subject_key = sizes.subject_key
