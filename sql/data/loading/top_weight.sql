-- One row: a table's largest absolute weight, and whether that plainly ends its scale.
-- It does for fractions up to 1, and where many rows have it. The largest of some counts is rare, and ends nothing.
-- Inputs: given
-- Settings: enough
with sizes as (
    select abs(value) as weight, count(*) as edges from {{ given }} as given where value <> 0 group by abs(value)
)

select
    coalesce(max(weight), 0) as top,
    (min(weight) < 1 and max(weight) <= 1)
    or (sum(edges) >= {{ enough }} and 20 * max_by(edges, weight) >= sum(edges)) as ends_scale
from sizes
