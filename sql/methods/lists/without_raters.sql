-- One row if the formula has a value for some user, on an item that nobody else rated.
with users as (
    select ratings as user_ratings, total / ratings as user_mean from user_totals
    union
    select 0 as user_ratings, null as user_mean
),

pairs as (
    select
        {% for column in ["rater_key", "rating", "deviation", "similarity", "trust", "distrust", "hops"] %}
        null::double as {{ network ~ "_" if column in ["trust", "distrust", "hops"] }}{{ column }},
        {% endfor %}
        users.*,
        grand_totals.total / grand_totals.ratings as global_mean
    from users
    cross join grand_totals
)

select ({{ formulas[0].expression }}) as score
from pairs
group by user_ratings, user_mean, global_mean
having score is not null
limit 1
