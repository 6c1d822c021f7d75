-- One row per row at the top of lines.sql, as text.
select {% for index in range(width) %}cast(c{{ index }} as varchar){{ ", " if not loop.last }}{% endfor %}

from given_frame
where line <= {{ rows }}
order by line
