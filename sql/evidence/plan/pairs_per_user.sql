-- One row per user with ratings here: their number, and how many known ratings their items have.
-- Inputs: ratings, item_totals
select ratings.user_key, count(*) as ratings, coalesce(sum(items.ratings), 0)::bigint as pairs
from {{ ratings }} as ratings
left join {{ item_totals }} as items on ratings.item_key = items.item_key
group by ratings.user_key
