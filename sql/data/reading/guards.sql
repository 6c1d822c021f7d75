{% from "data/exporting/macros.sql" import is_formula %}
-- One row: how many ids have an apostrophe that guards a formula.
-- An export guards them all, so beside a bare formula an apostrophe is part of its id.
with ids as (
{% for role in shape.roles if role.is_id %}
    {{ "union" if not loop.first }}
    select {{ role.field }} as id from {{ rows }} where remark is null and {{ is_formula(role.field) }}
{% endfor %}
)

select case when bool_and(starts_with(id, '''')) then count(*) else 0 end as unguarded from ids
