{% from "networks/macros.sql" import each %}
{% set own_bit = "case when word = # then source_bit else 0 end" %}
-- One row per source, which no path may reach again, and per block, sign and user at the end of a source's own edge.
-- Every level has these columns. The words hold a bit for each source of the block that gives the user this verdict.
-- Inputs: edges, positions
-- Settings: network
select 'source' as verdict, 0 as hops, block, user_key, {{ each(own_bit ~ " as word_#") }}
from {{ positions }} as positions
union all
select
    if(is_trust, 'trusted', '{{ "distrusted" if network.has_distrust else "opposed" }}'),
    1,
    block,
    target_key,
    {{ each("bit_or(" ~ own_bit ~ ")") }}
from (select source_key, target_key, weight > 0 as is_trust from {{ edges }} as edges) as edges
inner join {{ positions }} as positions on edges.source_key = positions.user_key
group by block, target_key, is_trust
