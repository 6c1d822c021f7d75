-- One row per user in the batch.
{% if batch is none %}
select distinct user_key from {{ targets }}
{% else %}
select user_key from batch_plan where batch = {{ batch }} and {{ "not " if not by_edges }}by_edges
{% endif %}
