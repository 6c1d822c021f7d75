{% from "data/reading/macros.sql" import has, literal %}
{% set marks, published = layout.cells.marks, layout.request.published %}
{% set misprint, correction = (published and published.misprint) or ("null", "null") %}
-- One row per row of fields.sql, with its ids in their one spelling and its numbers. What is no number is NULL.
-- Inputs: fields
-- Settings: layout
with parsed as (
    select
        {% for id in layout.ids %}
        case
            -- R writes the id 100000 as 1e+05, and NumPy writes 7 with 18 decimals. Neither has lost a digit.
            when
                {{ has(marks, "+") }} and contains({{ id }}_text, '+')
                and regexp_full_match({{ id }}_text, '\d(\.\d{18})?e\+(0\d|1[0-4])')
                and try_cast({{ id }}_text as double) % 1 = 0
                then cast(cast(cast({{ id }}_text as double) as bigint) as varchar)
            -- pandas writes 11 as 11.0 in a column with a gap.
            when {{ has(marks, ".0") }} and {{ layout.fields[id].is_whole }} and contains({{ id }}_text, '.')
                then regexp_replace(nfc_normalize({{ id }}_text), '^(\d+)\.0+$', '\1')
            when {{ has(marks, "é") }} then nfc_normalize({{ id }}_text)
            else {{ id }}_text
        end as {{ id }},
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
        ) as written_value,
        try_cast(replace(rating_text, ',', '.') as double) as rating,
        try_cast(fold_text as integer) as fold,
        *
    from {{ fields }} as fields
)

select
    written_value in ({{ misprint }}) as is_misprint,
    case when written_value in ({{ misprint }}) then {{ correction }} else written_value end as value,
    *
from parsed
