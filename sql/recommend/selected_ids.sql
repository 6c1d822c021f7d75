-- One row per row of a user's query, with its ids as text.
select
    {% for kind, place in places.items() %}
    column_{{ place }}::varchar as {{ kind }}_id{{ "," if not loop.last }}
    {% endfor %}
from selected_rows as selected (column_{{ range(places.values() | max + 1) | join(", column_") }})
