-- One row per row of the source, as text cells c0, c1, ... A cell that the row lacks is NULL.
{% if cells.reader == "csv" %}
{# Strict parsing notices broken quotes. It also stops at a row that overflows the spare columns. #}
select *
from read_csv(
    $path,
    auto_detect = false,
    header = false,
    skip = {{ skip }},
    hive_partitioning = false,
    columns = {
{% for index in range(layout.width + (12 if cells.quoted else 2)) %}
        'c{{ index }}': 'varchar'{{ "," if not loop.last }}
{% endfor %}
    },
    delim = $separator,
    quote = '{{ '"' if cells.quoted }}',
    escape = '{{ '"' if cells.quoted }}',
    strict_mode = {{ cells.quoted | lower }},
    parallel = {{ (not cells.quoted) | lower }},
    null_padding = true,
    nullstr = chr(10),
    allow_quoted_nulls = false,
    max_line_size = 4000000,
    buffer_size = 16000000
)
{% elif cells.reader == "fields" %}
select * from given_fields
{% else %}
select
{% if cells.numbered %}
    line,
{% endif %}
{% for index in range(layout.width) %}
{% if index in cells.floats %}
    -- A whole number has no point, so that the id 7.0 meets the 7 of a text file.
    case
        when c{{ index }} is null or isnan(c{{ index }}) then ''
        when c{{ index }} = floor(c{{ index }}) and abs(c{{ index }}) < 9e15 then cast(cast(c{{ index }} as bigint) as varchar)
        when isfinite(c{{ index }}) and abs(c{{ index }}) >= 9e15 then printf('%.15E', c{{ index }})
        else cast(c{{ index }} as varchar)
    end as c{{ index }},
{% else %}
    coalesce(cast(c{{ index }} as varchar), '') as c{{ index }},
{% endif %}
{% endfor %}
    '' as c{{ layout.width }}
from {{ "read_parquet($paths, hive_partitioning = false)" if cells.reader == "parquet" else "given_frame" }}
    as source (c{{ range(layout.width) | join(", c") }}{{ ", line" if cells.numbered }})
{% endif %}
