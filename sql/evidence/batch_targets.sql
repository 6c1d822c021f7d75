{% from "evidence/macros.sql" import pair_key %}
{% macro count(totals) %}(coalesce({{ totals }}.ratings, 0) - {{ hidden }}){% endmacro %}
{% macro mean(totals) %}({{ totals }}.total - {{ own_rating }}) / nullif({{ count(totals) }}, 0){% endmacro %}
-- One row per target of the batch's users, with what is known of its user and its item.
-- Under leave-one-out one rating is `hidden`, the target's own, and it comes off every total.
-- Inputs: targets, users, user_totals, item_totals, grand_totals, slots
-- Settings: hidden, own_rating
select
    targets.*,
    {{ pair_key("targets.user_key", "targets.item_key") }} as target,
    {{ own_rating }} as own_rating,
    {{ count("of_user") }} as user_ratings,
    {{ mean("of_user") }} as user_mean,
    {{ count("of_item") }} as item_ratings,
    {{ mean("of_item") }} as item_mean,
    {{ mean("overall") }} as global_mean,
    -- A user without outgoing edges has no bit.
    coalesce(slots.slot, 0) as slot,
    coalesce(slots.source_bit, 0) as source_bit
from (
    select * from {{ targets }} as wanted where user_key in (select users.user_key from {{ users }} as users)
) as targets
left join {{ user_totals }} as of_user on targets.user_key = of_user.user_key
left join {{ item_totals }} as of_item on targets.item_key = of_item.item_key
left join {{ slots }} as slots on targets.user_key = slots.user_key
cross join {{ grand_totals }} as overall
