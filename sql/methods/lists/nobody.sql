-- One row per item for nobody in particular, or per user in the batch for no item in particular.
{% if kind == "user" %}
select -1 as user_key, item_key from {{ items }}
{% else %}
select user_key, -1 as item_key from batch_users
{% endif %}
