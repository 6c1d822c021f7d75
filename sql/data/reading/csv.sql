-- One row per row of the local copy of a text, as cells c0, c1, ... A cell that the row lacks is NULL.
-- Settings: width, quoted
-- Strict parsing notices broken quotes. It also stops at a row that overflows the spare columns, so it gets more.
select *
from read_csv(
    $path,
    auto_detect = false,
    header = false,
    skip = $skip,
    hive_partitioning = false,
    columns = {
{% for index in range(width + (12 if quoted else 2)) %}
        'c{{ index }}': 'varchar'{{ "," if not loop.last }}
{% endfor %}
    },
    delim = $separator,
    new_line = '\n',
    quote = '{{ '"' if quoted }}',
    escape = '{{ '"' if quoted }}',
    strict_mode = {{ quoted }},
    parallel = {{ not quoted }},
    null_padding = true,
    nullstr = chr(10),
    allow_quoted_nulls = false,
    max_line_size = 4000000,
    buffer_size = 16000000
)
