{% set hints = ["join order as written"] %}
{% from "methods/rankers/macros.sql" import vote %}
-- One row per user in the batch and item that is shortlisted, or rated by someone with a say.
-- The score is the sum over the item's raters of say times vote.
with heard as (
    select
        voices.user_key,
        votes.item_key,
        voices.say * votes.vote as points,
        voices.trusted,
        voices.co_rater,
        voices.blocked
    from (select user_key, item_key, {{ vote(graded, dataset) }} as vote from {{ known }}) as votes
    inner join list_voices as voices on votes.user_key = voices.rater_key
    union all by name
    select user_key, item_key, 0e0 as points from list_shortlist
),

summed as (
    select
        user_key,
        item_key,
        sum(points) as points,
        count(trusted) as trusted_raters,
        count(co_rater) as co_raters,
        count(blocked) as blocked_raters
    from heard
    group by user_key, item_key
)

select
    summed.user_key,
    summed.item_key,
    summed.points + crowd.say * items.score as score,
    items.ratings - summed.blocked_raters as support,
    summed.trusted_raters,
    summed.co_raters
from summed
inner join {{ items }} as items on summed.item_key = items.item_key
inner join (select * from list_says where role = 'crowd') as crowd on summed.user_key = crowd.user_key
where items.ratings > summed.blocked_raters
