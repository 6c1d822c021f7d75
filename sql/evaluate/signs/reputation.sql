{% from "evaluate/signs/macros.sql" import lean %}
-- One row per pair whose target gets a known edge. The score is the lean of those edges.
-- Inputs: pairs, known
with reputations as (
    select target_key, {{ lean("sum(sign(weight))", "count(*)") }} as score from {{ known }} as known group by target_key
)

select pairs.source_key, pairs.target_key, reputations.score
from {{ pairs }} as pairs
inner join reputations on pairs.target_key = reputations.target_key
