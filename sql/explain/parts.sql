-- One row per part of a prediction. The contributions add up to it.
-- Inputs: outcome, shares
with parts as (
    select
        0 as place,
        if(adds_up or prediction is null, 'base', 'formula') as part,
        if(adds_up, base, score) as contribution
    from {{ outcome }}
    union all by name
    select 2 as place, 'clamping' as part, prediction - score as contribution
    from {{ outcome }}
    where prediction <> score
    union all by name
    select
        1 as place,
        'rater' as part,
        user_keys.user_id as rater_id,
        shares.* exclude (rater_key, share, contribution),
        if(adds_up, shares.share, null) as share,
        if(adds_up, shares.contribution, null) as contribution
    from {{ shares }} as shares
    inner join _store.user_keys on shares.rater_key = user_keys.user_key
    cross join {{ outcome }}
    where not adds_up or coalesce(abs(shares.share) + abs(shares.contribution) > 1e-13, true)
)

select
    parts.part,
    parts.rater_id,
    parts.rating,
    parts.deviation,
    parts.weight,
    parts.hops,
    parts.share,
    if(outcome.prediction is null, null, parts.contribution) as contribution,
    outcome.prediction,
    outcome.own_rating,
    $method as method
from parts
cross join {{ outcome }} as outcome
order by
    parts.place,
    round(abs(parts.share), 9) desc,
    round(abs(parts.contribution), 9) desc,
    abs(parts.weight) desc,
    parts.rater_id
