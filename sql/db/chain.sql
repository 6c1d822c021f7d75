{% set hints = ["quick plan"] %}
-- One row per row of the last step, which may read the earlier ones by their names.
-- Inputs: steps, last
with
{% for name, step in steps.items() %}
{{ name }} as {{ step }}{{ "," if not loop.last }}
{% endfor %}
select * from {{ last }} as last_step
