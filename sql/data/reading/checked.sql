-- One row per row of the source: its fields, typed, and the first `problem` with it, if any.
{% set fields = layout.columns | map(attribute="field") | list %}
{% set ids = layout.columns | selectattr("is_id") | map(attribute="field") | list %}
{% set all_cells = "c" ~ range(layout.width + 1) | join(", c") %}
{% set no_value = "('" ~ missing | join("', '") ~ "')" %}
with cells as (
{% include "data/reading/cells.sql" %}
),

trimmed as (
    select
{% for role, index in layout.columns.items() %}
{# Fixed-width exports fill their fields with NULs. #}
{% set raw = "rtrim(c" ~ index ~ ", chr(0))" if "nul" in cells.marks else "c" ~ index %}
{% set raw = "trim(" ~ raw ~ ", ' ' || chr(9))" if "tab" in cells.marks else raw %}
{% set cell = raw if cells.plain else "trim(" ~ raw ~ ")" %}
{% if role.is_id and cells.plain %}
        {{ cell }} as {{ role.field }},
{% elif role.is_id %}
        case
            -- R writes the id 100000 as 1e+05, and NumPy writes 7 with 18 decimals. Neither has lost a digit.
            when
                contains({{ raw }}, '+') and regexp_full_match({{ cell }}, '\d(\.\d{18})?e\+(0\d|1[0-4])')
                and try_cast({{ cell }} as double) % 1 = 0
                then cast(cast(cast({{ cell }} as double) as bigint) as varchar)
            else nfc_normalize({{ cell }})
        end as {{ role.field }},
{% else %}
        {{ cell }} as {{ role.field }}_text,
{% endif %}
{% endfor %}
        *
    from cells
),

typed as (
    select
{% if "value" in fields %}
        coalesce(
            try_cast(value_text as double),
{% if shape.sign %}
            case
{% for sign in words %}
                when lower(value_text) in ('{{ words[sign] | join("', '") }}') then {{ sign }}
{% endfor %}
            end,
{% endif %}
            case
                when {{ layout.decimal_comma | lower }} or not regexp_full_match(value_text, '-?[1-9]\d{0,2},\d{3}')
                    then try_cast(translate(value_text, ',−', '.-') as double)
            end
        ) as value,
{% endif %}
{% if "time" not in fields %}
{% elif layout.time.formats %}
        cast(try_strptime(time_text, $formats) as timestamp) as time,
{% elif layout.time.microseconds %}
        try(make_timestamp(cast(
            (coalesce(try_cast(time_text as double), cast(replace(time_text, ',', '.') as double)) - {{ layout.time.zero }})
            * {{ layout.time.microseconds | double }} as bigint
        ))) as time,
{% else %}
        case
            when strlen(time_text) > 16 and regexp_matches(time_text, ':\d\d(\.\d+)? ?[-+A-Za-z]')
                then timezone('UTC', try_cast(time_text as timestamptz))
            else try_cast(time_text as timestamp)
        end as time,
{% endif %}
        *
    from trimmed
)

select
    case
{% if cells.is_text %}
        -- Database shells end a table with a rule or a count of its rows.
        when
            (c1 is null or starts_with(c0, '('))
            and regexp_full_match(concat_ws(' ', {{ all_cells }}), '{{ table_end }}')
            then 'comment'
{% endif %}
{% if cells.is_text and not cells.plain %}
        when starts_with(c0, '#') or starts_with(c0, '%')
            then case when regexp_matches(c0, '^[#%]+(\s|$)') or c{{ layout.least_width - 1 }} is null then 'comment' end
{% endif %}
        when c{{ layout.least_width - 1 }} is null or {{ ids[0] }} = ''
            then case when regexp_full_match(concat({{ all_cells }}), '[\s\p{Z}]*') then 'blank' end
{% if layout.names and cells.is_text and ids | length > 1 %}
        -- Files that were joined end to end repeat their header.
        when {{ ids[0] }} = $name0 and {{ ids[1] }} = $name1 then 'comment'
{% endif %}
    end as skipped_as,
    case
        when c{{ layout.least_width - 1 }} is null then 'short'
{% if cells.is_text and not published %}
        when c{{ layout.width }} is not null and trim(concat(c{{ layout.width }}, c{{ layout.width + 1 }})) <> ''
            then 'long'
{% endif %}
{% for id in ids %}
        when {{ id }} = '' then 'no id'
{% if cells.quoted and cells.is_text %}
        when contains({{ id }}, chr(10)) and contains({{ id }}, $separator) then 'quote'
{% endif %}
{% if not cells.plain %}
        when {{ id }} = '\N' or {{ id }} = '#N/A' or {{ id }} = '#REF!' then 'no id'
        when contains({{ id }}, '+') and regexp_full_match({{ id }}, '\d([.,]\d+)?[eE]\+\d\d') then 'rounded id'
{% endif %}
{% endfor %}
{% if "value" in fields %}
        when
            not coalesce(abs(value) < 1e15, false)
{% if shape.value_may_be_missing %}
            and lower(value_text) not in {{ no_value }}
{% endif %}
            then case
                when regexp_full_match(value_text, '-?\d+,\d{3}') then 'thousands'
                when {{ (shape.sign != 0) | lower }} and value is null and value_text <> '' then 'word'
                else 'value'
            end
{% if shape.sign < 0 %}
        when lower(value_text) in ('{{ words[1] | join("', '") }}') then 'trust'
{% endif %}
{% if shape.noun == "events" %}
        when value < 0 then 'negative'
{% endif %}
{% if scale %}
        when
            value not between {{ scale[0] | double }} - {{ ZERO }} and {{ scale[1] | double }} + {{ ZERO }}
{% if published and published.misprint %}
            and value <> {{ published.misprint[0] }}
{% endif %}
            then 'scale'
{% endif %}
{% endif %}
{% if "time" in fields %}
        when
            not coalesce(time between timestamp '1000-01-01' and timestamp '9999-12-31', false)
            and lower(time_text) not in {{ no_value }}
            then 'time'
{% endif %}
    end as problem,
    *
from typed
