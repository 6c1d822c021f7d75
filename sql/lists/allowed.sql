{% from "lists/macros.sql" import allowed_items %}
-- One row per user in the batch and scored item that its list may hold.
-- join order: as written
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
