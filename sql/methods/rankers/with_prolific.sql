{% set hints = ["join order as written"] %}
-- One row per tally, with the votes of the user's prolific voters looked up and added.
-- Inputs: tallies, votes, prolific
with cast_votes as (
    select
        wanted.user_key,
        wanted.item_key,
        sum(wanted.weight * votes.vote) as points,
        count(wanted.trusted) as trusted_raters,
        sum(wanted.support)::bigint as support
    from (
        select prolific.*, tallies.item_key
        from {{ tallies }} as tallies
        inner join {{ prolific }} as prolific on tallies.user_key = prolific.user_key
    ) as wanted
    inner join (
        select * from {{ votes }} as votes where user_key in (select prolific.rater_key from {{ prolific }} as prolific)
    ) as votes on wanted.rater_key = votes.user_key and wanted.item_key = votes.item_key
    group by wanted.user_key, wanted.item_key
)

select
    tallies.user_key,
    tallies.item_key,
    tallies.points + coalesce(cast_votes.points, 0) as points,
    tallies.trusted_raters + coalesce(cast_votes.trusted_raters, 0) as trusted_raters,
    tallies.co_raters,
    tallies.support + coalesce(cast_votes.support, 0) as support
from {{ tallies }} as tallies
left join cast_votes on tallies.user_key = cast_votes.user_key and tallies.item_key = cast_votes.item_key
