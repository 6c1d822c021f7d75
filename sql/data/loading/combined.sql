-- One row per row of several tables of ratings or events. Positions rise from one table to the next.
-- Inputs: tables
-- Settings: stride
{% for table in tables %}
{{ "union all" if not loop.first }}
select user_id, item_id, value, time, position + {{ loop.index0 * stride }} as position from {{ table }} as given
{% endfor %}
