{% from "data/reading/macros.sql" import all_cells %}
-- One row per row of a table with types, as text cells c0, c1, ...
-- Inputs: rows
-- Settings: types, numbered
select
{% for type in types %}
{% set cell = "c%d" % loop.index0 %}
{% set text = ("try(decode(%s))" if type == "BLOB" else "cast(%s as varchar)") % cell %}
{% if type in ("DOUBLE", "FLOAT") %}
    case
        when {{ cell }} is null or isnan({{ cell }}) then ''
        when {{ cell }} = floor({{ cell }}) and abs({{ cell }}) < 9e15 then cast(cast({{ cell }} as bigint) as varchar)
        when isfinite({{ cell }}) and abs({{ cell }}) >= 9e15 then printf('%.15E', {{ cell }})
        else cast({{ cell }} as varchar)
    end as {{ cell }},
{% elif type in ("BLOB", "BINARY") %}
    -- Bytes are text only where they are printable and reading leaves them as they are. Otherwise two could merge.
    case
        when {{ cell }} is null then ''
        when
            regexp_full_match({{ text }}, '([^\\\p{C}\p{Z}\x{fffd}]+( +[^\\\p{C}\p{Z}\x{fffd}]+)*)?')
            and nfc_normalize({{ text }}) = {{ text }}
            then {{ text }}
        else '\x' || lower(hex({{ cell }}))
    end as {{ cell }},
{% else %}
    coalesce(cast({{ cell }} as varchar), '') as {{ cell }},
{% endif %}
{% endfor %}
{% if numbered %}
    line,
{% endif %}
    cast(null as varchar) as c{{ types | length }},
    cast(null as varchar) as c{{ types | length + 1 }}
from {{ rows }} as source ({{ all_cells(types | length) }}{{ ", line" if numbered }})
