-- One row per row, with its `time` in the first of the formats that fits, or NULL.
-- Inputs: rows
-- Settings: has_zone
select
    {% if has_zone %}
    timezone('UTC', try_strptime(time_text, $formats)) as time,
    {% else %}
    try_strptime(time_text, $formats) as time,
    {% endif %}
    *
from {{ rows }} as untimed
