{% from "data/reading/macros.sql" import has, literal %}
{% set cells, shape, scale = layout.cells, layout.shape, layout.request.scale %}
-- One row per typed row of the source, with the first `problem` that it has, if any. rejected.sql puts it in words.
-- Inputs: typed
-- Settings: layout, missing
select
    case
        when c{{ layout.least_width - 1 }} is null then 'short'
        when is_long and {{ not layout.request.published }} then 'long'
        {% for id in layout.ids %}
        when {{ id }} = '' then 'no id'
        when {{ has(cells.marks, "#", "\\") }} and ({{ id }} = '\N' or {{ id }} = '#N/A' or {{ id }} = '#REF!') then 'no id'
        when
            {{ cells.quoted }} and contains({{ id }}, chr(10)) and contains({{ id }}, {{ literal(cells.separator) }})
            and not starts_with({{ id }}, '''')
            then 'quote'
        when {{ has(cells.marks, "+") }} and contains({{ id }}, '+') and regexp_full_match({{ id }}, '\d([.,]\d+)?[eE]\+\d\d')
            then 'rounded id'
        {% endfor %}
        when
            not coalesce(abs(value) < 1e15, false)
            and not ({{ shape.noun == "predictions" }} and lower(value_text) in ('{{ missing | join("', '") }}'))
            then case
                when regexp_full_match(value_text, '-?\d+,\d{3}') then 'thousands'
                when {{ shape.sign }} <> 0 and value is null and value_text <> '' then 'word'
                else 'value'
            end
        when {{ shape.noun == "events" }} and value < 0 then 'negative'
        when
            {{ shape.sign }} < 0 and {{ "trust" in layout.value_words }} and value > 0
            and try_cast(value_text as double) is null and not regexp_matches(value_text, '\d')
            then 'trust'
        {% if scale and layout.value %}
        when value not between {{ scale[0] | double }} - {{ ZERO }} and {{ scale[1] | double }} + {{ ZERO }} then 'scale'
        {% endif %}
        when
            not coalesce(time between timestamp '1000-01-01' and timestamp '9999-12-31', false)
            and lower(time_text) not in ('{{ missing | join("', '") }}')
            then 'time'
    end as problem,
    *
from {{ typed }} as typed
