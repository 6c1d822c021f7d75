{% set hints = ["join order as written"] %}
-- One row per user of the batch and item that is shortlisted, or rated by one of the user's voters. Prolific voters
-- are left out, since they would bring in nearly every item.
-- Inputs: votes, voters, shortlist
with cast_votes as (
    select
        voters.user_key,
        votes.item_key,
        voters.weight * votes.vote as points,
        voters.trusted,
        voters.co_rater,
        voters.support
    from {{ votes }} as votes
    inner join {{ voters }} as voters on votes.user_key = voters.rater_key
    where not voters.is_prolific
    union all by name
    select user_key, item_key, 0e0 as points from {{ shortlist }}
)

select
    user_key,
    item_key,
    sum(points) as points,
    count(trusted) as trusted_raters,
    count(co_rater) as co_raters,
    coalesce(sum(support), 0)::bigint as support
from cast_votes
group by user_key, item_key
