-- One row per row of a user's query, with its ids as text.
select
    {% for kind, place in places.items() %}
    #{{ place + 1 }}::varchar as {{ kind }}_id{{ "," if not loop.last }}
    {% endfor %}
from selected_rows
