-- One row per given pair and method, in the order they were given.
with methods as (
    select unnest($methods) as method, unnest(range(1, {{ methods + 1 }})) as place
)

select
    given.user_id,
    given.item_id,
    methods.method,
    [{% for method in range(methods) %}prediction_{{ method }}{{ ", " if not loop.last }}{% endfor %}][methods.place]
        as prediction,
    given.rating
from given_pairs as given
left join predicted_pairs as predicted on given.user_key = predicted.user_key and given.item_key = predicted.item_key
cross join methods
order by given.position, methods.place
