-- One row per line or row of the files that Spark reads, as columns c0, c1, ..., with its `line` from 1.
select
{% for index in range(width) %}
    c{{ index }},
{% endfor %}
    row_number() over (order by file_path, file_block_start, place) as line
from given_files
