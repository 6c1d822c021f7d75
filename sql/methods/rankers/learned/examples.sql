{% from "methods/rankers/learned/macros.sql" import each_term %}
-- One row per candidate of each user who has a hidden like among them, with the terms and whether it is such a hit.
-- Inputs: features, hidden
-- Settings: scales
with marked as (
    select features.*, hidden.item_key is not null as is_hit
    from {{ features }} as features
    left join {{ hidden }} as hidden on features.user_key = hidden.user_key and features.item_key = hidden.item_key
)

select
    {% call(term, part, expression) each_term(scales) %}
    ({{ expression }})::float as {{ term }},
    {% endcall %}
    activity::float as activity,
    user_key,
    is_hit
from marked
where user_key in (select hits.user_key from marked as hits where hits.is_hit)
order by user_key, item_key
