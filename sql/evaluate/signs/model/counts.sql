-- One row per pair, with all its counts.
-- Inputs: degrees, triangles, peers
-- Settings: reverse
select
    degrees.* replace (if({{ reverse }}, degrees.reverse_weight, 0) as reverse_weight),
    coalesce(columns('^(triangles|common|peers)_'), 0)  -- noqa: AL03
from {{ degrees }} as degrees
left join {{ triangles }} as triangles using (source_key, target_key)
left join {{ peers }} as peers using (source_key, target_key)
