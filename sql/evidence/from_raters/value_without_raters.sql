-- One row if the formula has a value for some user, on an item that nobody else rated.
-- Inputs: user_totals, grand_totals
-- Settings: network, expression
with users as (
    select ratings as user_ratings, total / ratings as user_mean from {{ user_totals }}
    union
    select 0 as user_ratings, null as user_mean
),

pairs as (
    select
        {% for column in ["rater_key", "rating", "deviation", "similarity"] %}
        null::double as {{ column }},
        {% endfor %}
        {% for column in ["trust", "distrust", "hops"] %}
        null::double as {{ network }}_{{ column }},
        {% endfor %}
        users.*,
        overall.total / overall.ratings as global_mean
    from users
    cross join {{ grand_totals }} as overall
)

select {{ expression }} as score
from pairs
group by user_ratings, user_mean, global_mean
having score is not null
limit 1
