-- One row per hop and sign of a weighted network, with its mean weight and its number of pairs.
-- Inputs: graded
-- Settings: network
select
    network,
    network as search,
    'graded' as verdict,
    hops,
    sign(weight)::integer as sign,
    avg(weight) as weight,
    count(*) as pairs
from {{ graded }} as graded
where network = '{{ network }}'
group by network, hops, sign(graded.weight)
