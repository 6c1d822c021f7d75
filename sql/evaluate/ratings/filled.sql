{% from "methods/macros.sql" import by_method %}
-- One row per set of segments in the batch, with how often the fallback stood in for each method.
-- Inputs: predictions
-- Settings: methods
select segments, {{ by_method("count(case when filled_# then 1 end)", methods) }} as filled
from {{ predictions }}
group by segments
