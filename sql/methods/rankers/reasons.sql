-- One row per rater of the item with a weight of its own, in each of its roles, and one for the crowd.
-- Inputs: weights, votes, items, pair
with cast_votes as (
    select weights.role, weights.rater_key, weights.weight * votes.vote as points
    from {{ votes }} as votes
    semi join {{ pair }} as pair on votes.item_key = pair.item_key
    inner join {{ weights }} as weights on votes.user_key = weights.rater_key
)

select role as part, rater_key, null::integer as item_key, points as contribution from cast_votes where role <> 'blocked'
union all
select
    'popularity' as part,
    null as rater_key,
    null as item_key,
    crowd.weight * items.score + (select coalesce(sum(points), 0) from cast_votes where role = 'blocked') as contribution
from {{ items }} as items
semi join {{ pair }} as pair on items.item_key = pair.item_key
inner join {{ weights }} as crowd on crowd.role = 'crowd'
