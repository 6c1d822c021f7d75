-- One row per bad row of the source, with its line. Counting lines takes one thread, so good files are spared it.
{% set all_cells = "c" ~ range(layout.width + 1) | join(", c") %}
{% set ids = layout.columns | selectattr("is_id") | list %}
{% set value = layout.columns | selectattr("field", "eq", "value") | map(attribute="word") | first | default %}
with checked as (
{% include "data/reading/checked.sql" %}
),

measured as (
    select
        *,
{% if cells.quoted and cells.is_text %}
        len(string_split(concat({{ all_cells }}), chr(10))) as lines
{% else %}
        1 as lines
{% endif %}
    from checked
),

numbered as (
{% if cells.numbered %}
    select * from checked
{% else %}
    select
        *,
        {{ layout.first_line + skip }} + sum(lines) over (rows unbounded preceding) - lines as line
    from measured
{% endif %}
)

select
    cast(line as bigint) as line,
    problem,
    case problem
        when 'short'
            then concat(
                'it has only ', list_count([{{ all_cells }}]), ' of the ',
                {{ layout.least_width }}, ' fields'
            )
        when 'long' then 'it has more than the {{ layout.width }} fields of the other rows'
        when 'quote' then 'a quote is not closed, so that an id runs over several rows'
        when 'no id'
            then case
{% for id in ids %}
                when {{ id.field }} in ('', '\N', '#N/A', '#REF!') then 'the {{ id.word }} is missing'
{% endfor %}
            end
        when 'rounded id' then 'an id was rounded to a number with an exponent, which may merge it with others'
{% if value %}
{% set named = "'the " ~ value ~ " ''' || left(value_text, 60) || ''' " %}
        when 'thousands' then {{ named }}has a comma that may mark decimals or thousands'
        when 'negative' then {{ named }}is negative'
        when 'word' then {{ named }}is not a known word'
        when 'trust' then {{ named }}means trust, in a list of distrust'
        when 'value'
            then case
                when value_text = '' then 'the {{ value }} is missing'
                when isfinite(value) then {{ named }}is beyond the limit of 1e15'
                when value is not null then {{ named }}is not a finite number'
                else {{ named }}is not a number'
            end
{% if scale %}
        when 'scale' then {{ named }}is outside the scale {{ "%g to %g" % scale }}'
{% endif %}
{% endif %}
{% if layout.columns | selectattr("field", "eq", "time") | list %}
        when 'time' then 'the time ''' || left(time_text, 60) || ''' cannot be read'
{% endif %}
    end as cause,
{% if cells.reader in ("csv", "fields") %}
    rtrim(concat_ws($separator, {{ all_cells }}), $separator) as content
{% else %}
    rtrim(concat_ws(',', {{ all_cells }}), ',') as content
{% endif %}
from numbered
where problem is not null and skipped_as is null
