-- One row per row given, in the same order, with a title after each id of an item.
-- Inputs: rows
-- Settings: columns, titles
with numbered as (
    select *, row_number() over () as place_in_rows from {{ rows }} as given
)

select
{% for column in columns %}
    numbered."{{ column }}"{{ ", of_%s.title as %s" % (column, titles[column]) if column in titles }}{{ "," if not loop.last }}
{% endfor %}
from numbered
{% for column in columns if column in titles %}
left join _store.item_facts as of_{{ column }} on numbered.{{ column }} = of_{{ column }}.item_id
{% endfor %}
order by numbered.place_in_rows
