-- One row per cell of a grid over spread and disagreement, so that the plot stays small however many items there are.
with controversial as (
    {% include "evaluate/segments/controversial_items.sql" %}

),

placed as (
    select
        item_facts.stddev,
        item_facts.disagreement,
        case
            when controversial.item_key is not null then 'controversial'
            when item_facts.ratings >= {{ segment_settings.min_ratings }} then 'other'
            else 'rare'
        end as kind,
        floor(item_facts.stddev / {{ widest_stddev | double }} * {{ cells }}) as cell_x,
        floor(item_facts.disagreement * {{ cells }}) as cell_y
    from item_facts
    left join controversial on item_facts.item_key = controversial.item_key
)

select kind, avg(stddev) as stddev, avg(disagreement) as disagreement, count(*) as items
from placed
group by kind, cell_x, cell_y
order by kind, cell_x, cell_y
