{% from "methods/lists/macros.sql" import best %}
{% set hints = ["join order as written"] %}
-- One row per user of the batch and rank, with the number of pairs that the whole batch scored.
-- Inputs: scores
-- Settings: n, kind
with scored as materialized (
    select * from {{ scores }} as scores where score is not null
)

select *, (select count(*) from scored) as pairs_scored
from (
    {{ best("scored", kind, "item_key", n) | indent }}
) as ranked
