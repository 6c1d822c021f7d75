{% from "networks/macros.sql" import each %}
-- One row per block and user whom the search `trust` found at two hops. Distrust cannot cut a path that early, so
-- `signed` would follow the same trust edges to the same users.
-- Inputs: masks
select block, user_key, {{ each("word_#") }}
from {{ masks }} as masks
where search = 'trust' and verdict = 'trusted' and hops = 2
