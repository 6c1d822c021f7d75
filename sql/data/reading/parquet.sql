-- One row per row of some Parquet files, with a column of text for each key=value folder that they lie in.
-- Settings: keys
select
    * exclude (trustrec_path),
{% for key in keys %}
    nullif(nullif(url_decode(regexp_extract(trustrec_path, $key{{ loop.index0 }}, 1)), '__HIVE_DEFAULT_PARTITION__'), '')
        as partition_{{ loop.index0 }},
{% endfor %}
from read_parquet($paths, hive_partitioning = false, union_by_name = true, filename = 'trustrec_path')
