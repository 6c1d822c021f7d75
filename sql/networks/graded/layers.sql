-- One row per hop and sign of a graded network, with its mean weight and its number of pairs.
-- Inputs: graded
-- Settings: network
select
    '{{ network }}' as network,
    '{{ network }}' as search,
    'graded' as verdict,
    hops,
    sign(graded.weight)::integer as sign,
    avg(graded.weight) as weight,
    count(*) as pairs
from {{ graded }} as graded
where graded.network = '{{ network }}'
group by hops, sign(graded.weight)
