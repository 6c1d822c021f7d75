{% from "data/reading/macros.sql" import has, literal, trimmed %}
-- One row per row of the source: its fields, typed, and the first `problem` with it, if any.
-- Inputs: lines
-- Settings: layout, missing
{% set cells, request = layout.cells, layout.request %}
{% set marks, shape, time = cells.marks, request.shape, layout.time %}
{% set ids = layout.places | selectattr("is_id") | list %}
{% set fields = layout.places | map(attribute="field") | list %}
{% set no_value = "('" ~ missing | join("', '") ~ "')" %}
{# In microseconds. A count of days is only exact to the millisecond. #}
{% set step = 1000 if time.zero else 1 %}
with trimmed as (
    select
{% for role, column in layout.places.items() %}
        {{ trimmed("c%d" % column.index, [] if column.index in cells.not_text else marks) }} as {{ role.field }}_text,
{% endfor %}
        -- A field that no column fills.
{% for field, text in {"value": shape.sign or 1, "time": "", "rating": "", "fold": ""}.items() if field not in fields %}
        '{{ text }}' as {{ field }}_text,
{% endfor %}
        *
    from {{ lines }} as lines
),

typed as (
    select
{% for role in ids %}
{% set id = role.field ~ "_text" %}
        case
            -- R writes the id 100000 as 1e+05, and NumPy writes 7 with 18 decimals. Neither has lost a digit.
            when
                {{ has(marks, "+") }} and contains({{ id }}, '+')
                and regexp_full_match({{ id }}, '\d(\.\d{18})?e\+(0\d|1[0-4])') and try_cast({{ id }} as double) % 1 = 0
                then cast(cast(cast({{ id }} as double) as bigint) as varchar)
            -- pandas writes 11 as 11.0 in a column with a gap.
            when {{ has(marks, ".0") }} and {{ layout.places[role].is_whole }} and contains({{ id }}, '.')
                then regexp_replace(nfc_normalize({{ id }}), '^(\d+)\.0+$', '\1')
            when {{ has(marks, "é") }} then nfc_normalize({{ id }})
            else {{ id }}
        end as {{ role.field }},
{% endfor %}
        coalesce(
            try_cast(value_text as double),
            case
{% for word, number in layout.value_words.items() %}
                when lower(value_text) = {{ literal(word) }} then {{ number }}
{% endfor %}
                when {{ layout.decimal_comma }} or not regexp_full_match(value_text, '-?[1-9]\d{0,2},\d{3}')
                    then try_cast(translate(value_text, ',−', '.-') as double)
            end
        ) as value,
{% if time.format %}
        {{ "timezone('UTC', " if "%z" in time.format | lower else "(" }}try_strptime(time_text, $formats)) as time,
{% elif time.microseconds %}
        try(make_timestamp(cast(
            (coalesce(try_cast(time_text as double), try_cast(replace(time_text, ',', '.') as double)) - {{ time.zero | double }})
            * {{ (time.microseconds / step) | double }} as bigint
        ) * {{ step }})) as time,
{% else %}
        case
            when strlen(time_text) <= 12 or not regexp_matches(time_text, '^\d{8}T|:\d\d(\.\d+)? *[-+A-Za-z]')
                then try_cast(time_text as timestamp)
            -- The zone must be an offset or a place. An abbreviation such as BST has several meanings.
            when regexp_matches(time_text, '\d ?(Z|UTC|GMT|[-+]\d\d(:?\d\d)?|[A-Za-z]+/\S+)$')
                then timezone('UTC', try_cast(regexp_replace(
                    regexp_replace(time_text, '^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)', '\1-\2-\3 \4:\5:\6'),
                    ' (Z|[-+][\d:]+)$',
                    '\1'
                ) as timestamptz))
            else try_cast(nullif(
                regexp_replace(time_text, '^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)$', '\1-\2-\3 \4:\5:\6'), time_text
            ) as timestamp)
        end as time,
{% endif %}
        try_cast(replace(rating_text, ',', '.') as double) as rating,
        try_cast(fold_text as integer) as fold,
        *
    from trimmed
)

select
    case
        when c{{ layout.least_width - 1 }} is null then 'short'
        when is_long and {{ not request.published }} then 'long'
{% for id in ids | map(attribute="field") %}
        when {{ id }} = '' then 'no id'
        when {{ has(marks, "#", "\\") }} and ({{ id }} = '\N' or {{ id }} = '#N/A' or {{ id }} = '#REF!') then 'no id'
        when
            {{ cells.quoted }} and contains({{ id }}, chr(10)) and contains({{ id }}, {{ literal(cells.separator) }})
            and not starts_with({{ id }}, '''')
            then 'quote'
        when {{ has(marks, "+") }} and contains({{ id }}, '+') and regexp_full_match({{ id }}, '\d([.,]\d+)?[eE]\+\d\d')
            then 'rounded id'
{% endfor %}
        when
            not coalesce(abs(value) < 1e15, false)
            and not ({{ shape.noun == "predictions" }} and lower(value_text) in {{ no_value }})
            then case
                when regexp_full_match(value_text, '-?\d+,\d{3}') then 'thousands'
                when {{ shape.sign != 0 }} and value is null and value_text <> '' then 'word'
                else 'value'
            end
        when {{ shape.noun == "events" }} and value < 0 then 'negative'
        when
            {{ shape.sign < 0 and "trust" in layout.value_words }} and value > 0 and try_cast(value_text as double) is null
            and not regexp_matches(value_text, '\d')
            then 'trust'
{% if request.scale and "value" in fields %}
        when
            value not between {{ request.scale[0] | double }} - {{ ZERO }} and {{ request.scale[1] | double }} + {{ ZERO }}
{% if request.published and request.published.misprint %}
            and value <> {{ request.published.misprint[0] }}
{% endif %}
            then 'scale'
{% endif %}
        when
            not coalesce(time between timestamp '1000-01-01' and timestamp '9999-12-31', false)
            and lower(time_text) not in {{ no_value }}
            then 'time'
    end as problem,
    *
from typed
