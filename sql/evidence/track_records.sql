{% from "evidence/macros.sql" import with_raters, is_right %}
-- One row per rater who shares an item: how often it is right about all other users.
with everyone as (
    select item_key, rater_key as user_key, deviation from raters
)

select rater_key, count(*) as cases, sum({{ is_right(epsilon) }})::bigint as hits
from {{ with_raters("everyone", ["mine.user_key", "mine.deviation as own_deviation"], "items") }} as met
group by rater_key
