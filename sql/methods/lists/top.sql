{% set hints = ["join order as written"] %}
{% from "methods/lists/macros.sql" import allowed_items, best %}
-- One row per user in the batch and rank.
with allowed as materialized (
    select *
    from (
{{ scores }}
    ) as scores
    {{ allowed_items(wish) }}
    {% if wish.candidates == "pairs" %}
    semi join (select * from list_candidates semi join batch_users using (user_key)) as own using (user_key, item_key)
    {% endif %}
    anti join list_barred using (user_key, item_key)
    where score is not null
)

select *, (select count(*) from allowed) as batch_scores
from (
    {{ best("allowed", "item", wish.n) | indent }}
) as ranked
