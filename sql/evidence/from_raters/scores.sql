{% set hints = ["join order as written"] %}
-- One row per user of the batch and item rated by someone who matters to it, with each formula's value.
-- Inputs: raters, links, neighbours, user_totals, grand_totals
-- Settings: network, join, target_columns, expressions
with relevant as (
    select
        user_key,
        rater_key,
        case when trust + distrust > 0 then hops end as {{ network }}_hops,
        coalesce(trust, 0e0) as {{ network }}_trust,
        coalesce(distrust, 0e0) as {{ network }}_distrust,
        coalesce(similarity, 0e0) as similarity
    from {{ links }} as links
    {{ join }} join {{ neighbours }} as neighbours using (user_key, rater_key)
),

with_means as (
    select
        relevant.*,
        coalesce(own.ratings, 0) as user_ratings,
        own.total / own.ratings as user_mean,
        overall.total / overall.ratings as global_mean
    from relevant
    left join {{ user_totals }} as own on relevant.user_key = own.user_key
    cross join {{ grand_totals }} as overall
)

select
    {% for expression in expressions %}
    {{ expression }}::double as score_{{ loop.index0 }},
    {% endfor %}
    user_key,
    item_key
from {{ raters }} as raters
inner join with_means using (rater_key)
group by {{ (target_columns + ["user_key", "item_key"]) | join(", ") }}
