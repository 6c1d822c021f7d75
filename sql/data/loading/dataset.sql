-- One row: the data as a whole.
select
{% for column in columns %}
    ${{ column }} as {{ column }}{{ "," if not loop.last }}
{% endfor %}
