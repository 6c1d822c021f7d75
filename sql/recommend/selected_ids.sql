{% macro as_id(column) -%}
regexp_replace(
    nfc_normalize(trim({{ column }}::varchar)), if(regexp_matches(typeof({{ column }}), '^(DOUBLE|FLOAT|DECIMAL)'), '\.0+$', '^$'), ''
)
{%- endmacro %}
-- One row per row of a user's query, with its ids as text. A row whose own user is missing applies to nobody.
-- As in a load, the number 11.0 is the id 11, outer spaces are dropped and accents are composed.
-- Inputs: rows
-- Settings: user, item
select {{ as_id(user or "null") }} as user_id, {{ as_id(item) }} as item_id
from {{ rows }}
where {{ user or item }} is not null
