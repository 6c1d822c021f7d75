-- One row per hidden rating that is scored, with the bits of its segments. Every rating has the bit of `all`.
select *
from (
    select
        hidden.user_key,
        hidden.item_key,
        hidden.rating,
        1::bigint{% for name in memberships %} | coalesce({{ name }}.segments, 0){% endfor %} as segments
    from {{ hidden }} as hidden
    {% for name, keys in memberships.items() %}
    left join {{ name }} on {% for key in keys %}hidden.{{ key }} = {{ name }}.{{ key }}{{ " and " if not loop.last }}{% endfor %}

    {% endfor %}
) as segmented
{% if only %}
where segments & {{ only }} <> 0
{% endif %}
