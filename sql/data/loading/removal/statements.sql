-- One row per input, source and target whose statements go.
-- Distrust also goes where it was loaded as a negative weight of trust. Mutual trust goes both ways, but the other
-- user's distrust was never a mirror image, and stays.
-- Inputs: named
-- Settings: input, mutual
with ways as (
    select source_key, target_key, false as only_trust from {{ named }} as named
    union all
    select target_key as source_key, source_key as target_key, not is_symmetric as only_trust
    from {{ named }} as named
    where is_symmetric or {{ mutual }}
),

latest as (
    select stated.list, stated.source_key, stated.target_key, stated.stated_weight, ways.only_trust
    from _store.statements as stated
    inner join ways on stated.source_key = ways.source_key and stated.target_key = ways.target_key
    qualify
        rank() over (
            partition by stated.list, stated.source_key, stated.target_key
            order by stated.stated_at desc nulls last, stated.position desc
        ) = 1
)

select distinct list, source_key, target_key
from latest
where
    (list = '{{ input }}' or ({{ input == "distrust" }} and stated_weight < 0))
    and not (only_trust and stated_weight < 0)
