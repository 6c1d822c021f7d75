{% set hints = ["join order as written"] %}
-- One row per user of the batch and item that is shortlisted, or rated by one of the user's voters.
-- Inputs: votes, items, weights, voters, shortlist
with cast_votes as (
    select
        voters.user_key,
        votes.item_key,
        voters.weight * votes.vote as points,
        voters.trusted,
        voters.co_rater,
        voters.blocked
    from {{ votes }} as votes
    inner join {{ voters }} as voters on votes.user_key = voters.rater_key
    union all by name
    select user_key, item_key, 0e0 as points from {{ shortlist }}
),

summed as (
    select
        user_key,
        item_key,
        sum(points) as points,
        count(trusted) as trusted_raters,
        count(co_rater) as co_raters,
        count(blocked) as blocked_raters
    from cast_votes
    group by user_key, item_key
)

select
    summed.user_key,
    summed.item_key,
    summed.points + crowd.weight * items.score as score,
    items.ratings - summed.blocked_raters as support,
    summed.trusted_raters,
    summed.co_raters,
    case
        when summed.trusted_raters > 0 and summed.co_raters > 0 then 'trusted raters, co-raters'
        when summed.trusted_raters > 0 then 'trusted raters'
        when summed.co_raters > 0 then 'co-raters'
        else 'popularity'
    end::enum ('trusted raters, co-raters', 'trusted raters', 'co-raters', 'popularity') as basis
from summed
inner join {{ items }} as items on summed.item_key = items.item_key
inner join (select * from {{ weights }} where role = 'crowd') as crowd on summed.user_key = crowd.user_key
where items.ratings > summed.blocked_raters
