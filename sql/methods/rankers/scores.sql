{% set hints = ["join order as written"] %}
{# Each text is cast apart, so that the cast runs once and not for every row. #}
{% set basis = "enum ('trusted raters, co-raters', 'trusted raters', 'co-raters', 'popularity')" %}
-- One row per user of the batch and item with a tally, to which the crowd's votes are added.
-- Inputs: tallies, items, weights
select
    tallies.user_key,
    tallies.item_key,
    tallies.points + crowd.weight * items.score as score,
    items.ratings + tallies.support as support,
    tallies.trusted_raters,
    tallies.co_raters,
    case
        when tallies.trusted_raters > 0 and tallies.co_raters > 0 then 'trusted raters, co-raters'::{{ basis }}
        when tallies.trusted_raters > 0 then 'trusted raters'::{{ basis }}
        when tallies.co_raters > 0 then 'co-raters'::{{ basis }}
        else 'popularity'::{{ basis }}
    end as basis
from {{ tallies }} as tallies
inner join {{ items }} as items on tallies.item_key = items.item_key
inner join (select * from {{ weights }} where role = 'crowd') as crowd on tallies.user_key = crowd.user_key
where items.ratings + tallies.support > 0
