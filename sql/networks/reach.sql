-- One row per stored network and hop, in the order shown to users.
select network, hops, trusted, distrusted, dropped
from reach
order by case network when 'direct' then 0 when 'trust' then 1 else 2 end, network, hops
