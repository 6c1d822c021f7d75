{% from "data/reading/macros.sql" import all_cells %}
-- One row per bad row of the source, with its line. Counting lines takes one thread, so good files are spared it.
-- Inputs: checked
-- Settings: layout, skip
{% set cells, request = layout.cells, layout.request %}
{% set width = cells.width %}
{% set users = layout.ids | reject("eq", "item_id") | sort %}
{% set text = "concat(" ~ all_cells(width + 1) ~ ")" %}
{% set value = request.shape.value.word if request.shape.value else "value" %}
{% set named = "'the " ~ value ~ " ''' || left(value_text, 60) || ''' " %}
with measured as (
    select *, if({{ cells.quoted }}, 1 + length({{ text }}) - length(replace({{ text }}, chr(10), '')), 1) as lines
    from {{ checked }} as checked
),

numbered as (
{% if cells.numbered %}
    select * from measured
{% else %}
    select *, {{ cells.first_line + skip }} + sum(lines) over (rows unbounded preceding) - lines as line
    from measured
{% endif %}
)

select
    cast(line as bigint) as line,
    problem,
    case problem
        when 'short' then concat('it has only ', list_count([{{ all_cells(width + 1) }}]), ' of the {{ layout.least_width }} fields')
        when 'long' then 'it has more than the {{ width }} fields of the other rows'
        when 'quote' then 'a quote is not closed, so that an id runs over several rows'
        when 'no id'
            then case
{% for role in layout.places if role.is_id %}
                when {{ role.field }} in ('', '\N', '#N/A', '#REF!') then 'the {{ role.word }} is missing'
{% endfor %}
            end
        when 'rounded id' then 'an id was rounded to a number with an exponent, which may merge it with others'
        when 'thousands' then {{ named }}has a comma that may mark decimals or thousands'
        when 'word' then {{ named }}is not a known word'
        when 'negative' then {{ named }}is negative'
        when 'trust' then {{ named }}means trust, in a table of distrust'
        when 'value'
            then case
                when value_text = '' then 'the {{ value }} is missing'
                when isfinite(value) then {{ named }}is beyond the limit of 1e15'
                when value is not null then {{ named }}is not a finite number'
                else {{ named }}is not a number'
            end
        when 'scale' then {{ named }}is outside the scale {{ "%g to %g" % (request.scale or (0, 0)) }}'
        when 'time' then 'the time ''' || left(time_text, 60) || ''' cannot be read'
    end as cause,
    if(problem = 'quote', null, {{ users[0] if users else "''" }}) as first_user,
    {{ users[1] if users[1:] else "''" }} as second_user,
    rtrim(concat_ws($joint, {{ all_cells(width + 1) }}), $joint) as content
from numbered
where problem is not null and skipped_as is null
