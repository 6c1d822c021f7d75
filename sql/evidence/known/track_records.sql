{% from "evidence/macros.sql" import is_right %}
-- One row per rater who shares an item: how often it is right about all other users.
-- Inputs: raters
-- Settings: epsilon
select
    raters.rater_key,
    count(*) as cases,
    sum({{ is_right("raters.deviation", "others.deviation", epsilon) }})::bigint as hits
from {{ raters }} as raters
inner join {{ raters }} as others on raters.item_key = others.item_key and raters.rater_key <> others.rater_key
group by raters.rater_key
