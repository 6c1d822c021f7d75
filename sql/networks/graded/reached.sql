-- One row per source and user that it reaches. Those with at least the `least` weight pass trust on.
-- Inputs: graded, sources
-- Settings: network, least
select
    source_key,
    target_key,
    hops,
    if(weight > 0, 'trusted', 'distrusted') as verdict,
    weight,
    weight >= {{ least | double }} - {{ ZERO }} as expanded
from {{ graded }} as graded
where network = '{{ network }}' and source_key in (select sources.user_key from {{ sources }} as sources)
