{% from "methods/lists/macros.sql" import of_batch %}
-- One row per user in the batch and item that it rated, or that is excluded for it alone.
select user_key, item_key from {{ known }} where {{ of_batch() }}
{% if wish.excluded == "pairs" %}
union all
select user_key, item_key from list_excluded where {{ of_batch() }}
{% endif %}
