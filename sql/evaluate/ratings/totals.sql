{% from "methods/macros.sql" import by_method %}
-- One row per set of segments in the batch, with an array of each sum that has one entry per method.
-- Inputs: errors
-- Settings: fold, methods
select
    {{ by_method("sum(predicted_#)", methods) }} as predicted,
    {{ by_method("sum(error_#)", methods) }} as error,
    {{ by_method("sum(absolute_#)", methods) }} as absolute,
    {{ by_method("sum(error_# * error_#)", methods) }} as squared,
    {{ fold }} as fold,
    segments,
    count(*)::double as ratings
from {{ errors }} as errors
group by segments
