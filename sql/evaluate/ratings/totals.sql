{% from "methods/macros.sql" import by_method %}
-- One row per set of segments in the batch, with an array of each sum that has one entry per method.
-- Inputs: user_sums
-- Settings: fold, methods
select
    {% for measure in ["predicted", "error", "absolute", "squared"] %}
    {{ by_method("sum(%s_#::double)" % measure, methods) }} as {{ measure }},
    {% endfor %}
    {{ fold }} as fold,
    segments,
    sum(ratings::double) as ratings
from {{ user_sums }}
group by segments
