{% from "evidence/macros.sql" import upper_half %}
{% set swapped = {"x": "y", "y": "x", "xx": "yy", "yy": "xx", "y_centre": "x_centre"} %}
{% set columns = ["similarity"] if not leave_one_out
    else ["n", "x", "y", "xx", "yy", "xy", "noise"] + (["y_centre"] if centre == "overall" else []) %}
-- The rows of neighbours.sql for the batch, from `correlations`, which holds each pair of users one way round.
{% for user, rater, names in [("user_key", "rater_key", {}), ("rater_key", "user_key", swapped)] %}
{{ "union all" if not loop.first }}
select
    {% for column in columns %}
    correlations.{{ names.get(column, column) }} as {{ column }},
    {% endfor %}
    {{ upper_half(user) }} + {{ rater }} as pair
from correlations
where {{ user }} in (select batch_users.user_key from batch_users)
{% endfor %}
