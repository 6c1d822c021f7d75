{% set crowded_key = "source_key" %}
-- One row per edge, in the order that suits a search: a user's incoming edges come together, so that the
-- row that collects them stays in the cache.
-- Inputs: edges
select source_key, target_key, weight
from {{ edges }} as edges
order by sign(weight), target_key
