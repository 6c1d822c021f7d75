-- One row per pair, with its trust, distrust and hops in one more network.
-- Inputs: pairs, links
-- Settings: network, join
select
    pairs.*,
    coalesce(links.trust, 0e0) as {{ network }}_trust,
    coalesce(links.distrust, 0e0) as {{ network }}_distrust,
    case when links.trust + links.distrust > 0 then links.hops end as {{ network }}_hops
from {{ pairs }} as pairs
{{ join }} join {{ links }} as links on pairs.user_key = links.user_key and pairs.rater_key = links.rater_key
