{% from "evidence/macros.sql" import known_count, known_mean, upper_half %}
-- One row per target in the batch, with what is known of its user and its item.
select
    targets.*,
    {% if searches %}
    -- A user without outgoing edges has no bit.
    {{ upper_half("coalesce(positions.block * %d + positions.word, -1)" % WORDS) }} as slot,
    coalesce(positions.source_bit, 0) as source_bit,
    {% endif %}
    {{ upper_half("targets.user_key") }} + targets.item_key as target,
    {% if "item_mean" in uses or "item_ratings" in uses %}
    {{ known_count("item_totals", leave_one_out) }} as item_ratings,
    {{ known_mean("item_totals", leave_one_out) }} as item_mean,
    {% endif %}
    {% if "global_mean" in uses %}
    {{ known_mean("grand_totals", leave_one_out) }} as global_mean,
    {% endif %}
    {{ known_count("user_totals", leave_one_out) }} as user_ratings,
    {{ known_mean("user_totals", leave_one_out) }} as user_mean
from (
    select * from {{ targets }} where user_key in (select batch_users.user_key from batch_users)
) as targets
left join user_totals on targets.user_key = user_totals.user_key
{% if searches %}
left join {{ networks.positions }} as positions on targets.user_key = positions.user_key
{% endif %}
{% if "item_mean" in uses or "item_ratings" in uses %}
left join item_totals on targets.item_key = item_totals.item_key
{% endif %}
{% if "global_mean" in uses %}
cross join grand_totals
{% endif %}
