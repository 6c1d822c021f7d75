{% from "methods/macros.sql" import by_method %}
-- One row per given pair and method, in the order they were given.
-- Inputs: given, predicted
-- Settings: methods
with methods as (
    select unnest($labels) as method, unnest(range(1, {{ methods + 1 }})) as place
)

select
    given.user_id,
    given.item_id,
    methods.method,
    {{ by_method("prediction_#", methods) }}[methods.place] as prediction,
    given.rating
from {{ given }} as given
left join {{ predicted }} as predicted on given.user_key = predicted.user_key and given.item_key = predicted.item_key
cross join methods
order by given.position, methods.place
