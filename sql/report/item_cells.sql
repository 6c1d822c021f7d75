{% set cells = 40 %}
{% set widest_stddev = (dataset.scale_max - dataset.scale_min) / 2 or 1 %}
-- One row per cell of a grid over spread and disagreement, so that the plot stays small however many items there are.
-- Inputs: item_facts, controversial
-- Settings: settings, dataset
-- The last digits of a spread depend on the order of the threads, so they decide nothing here.
with item_facts as (
    select * from {{ item_facts }} as facts
),

placed as (
    select
        item_facts.stddev,
        item_facts.disagreement,
        case
            when controversial.item_key is not null then 'controversial'
            when item_facts.ratings >= {{ settings.min_ratings }} then 'other'
            else 'rare'
        end as kind,
        floor(item_facts.stddev / {{ widest_stddev | double }} * {{ cells }} + {{ ZERO }}) as cell_x,
        floor(item_facts.disagreement * {{ cells }} + {{ ZERO }}) as cell_y
    from item_facts
    left join {{ controversial }} as controversial on item_facts.item_key = controversial.item_key
)

select
    kind,
    round(avg(stddev) + {{ ZERO }}, 4) as stddev,
    round(avg(disagreement) + {{ ZERO }}, 4) as disagreement,
    count(*) as item_count
from placed
group by kind, cell_x, cell_y
order by kind, cell_x, cell_y
