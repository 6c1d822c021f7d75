-- Rows made in Python, bound as one list per column.
select {% for column in columns %}unnest(${{ column }}) as "{{ column }}"{{ ", " if not loop.last }}{% endfor %}
