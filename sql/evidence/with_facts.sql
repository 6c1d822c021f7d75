-- One row per group of raters, with what is known of its target.
-- Inputs: groups, targets
-- Settings: facts
select {% for fact in facts %}targets.{{ fact }}, {% endfor %}grouped.*
from {{ groups }} as grouped
inner join {{ targets }} as targets on grouped.target = targets.target
