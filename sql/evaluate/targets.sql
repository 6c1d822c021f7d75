-- One row per hidden rating that is scored, with the bits of its segments. Every rating has the bit of `all`.
-- Inputs: hidden, memberships
-- Settings: bits
with segmented as (
    select
        user_key,
        item_key,
        rating as hidden_rating,
        1::bigint{% for table in memberships %} | coalesce({{ table }}.segments, 0){% endfor %} as segments
    from {{ hidden }} as hidden
    {% for table, keys in memberships.items() %}
    left join {{ table }} using ({{ keys | join(", ") }})
    {% endfor %}
)

select * from segmented where segments & {{ bits }} <> 0
