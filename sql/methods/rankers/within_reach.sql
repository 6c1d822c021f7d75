-- One row per user with prolific voters, and item without a tally that their votes could lift into the user's list.
-- Its tally is empty. A vote lies between -1/8 and 1, which bounds the lift.
-- Inputs: scores, prolific, weights, items, tallies
-- Settings: n
with lifts as (
    select user_key, sum(greatest(weight, -weight / 8)) as lift from {{ prolific }} as prolific group by user_key
),

last_listed as (
    select user_key, score
    from {{ scores }} as scores
    where user_key in (select lifts.user_key from lifts)
    qualify row_number() over (partition by user_key order by score desc) = {{ n }}
),

-- The least score from the crowd that an item needs. Any will do while the list is short.
floors as (
    select lifts.user_key, coalesce((last_listed.score - lifts.lift) / crowd.weight - 1e-3, -1e18) as lowest
    from lifts
    inner join {{ weights }} as crowd on lifts.user_key = crowd.user_key and crowd.role = 'crowd'
    left join last_listed on lifts.user_key = last_listed.user_key
)

select floors.user_key, items.item_key, 0e0 as points, 0 as trusted_raters, 0 as co_raters, 0 as support
from (select * from {{ items }} as items where score >= (select min(floors.lowest) from floors)) as items
inner join floors on items.score >= floors.lowest
anti join {{ tallies }} as tallies on floors.user_key = tallies.user_key and items.item_key = tallies.item_key
