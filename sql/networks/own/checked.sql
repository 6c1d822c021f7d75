-- One row per pair that a user's rule gives for the sources. A row that no network can hold stops the query.
-- Inputs: pairs, users, sources
-- Settings: horizon, horizon_option
with counted as (
    select source, target, count(*) as copies, min(weight)::double as weight, min(hops) as hops
    from {{ pairs }} as pairs
    where
        source is null
        or (source is distinct from target and source in (select sources.user_key from {{ sources }} as sources))
    group by source, target
),

judged as (
    select
        counted.*,
        case
            when counted.source is null or counted.target is null then 'a NULL for a user. Leave such rows out'
            when targets.user_key is null then 'a target that is no user. Take targets from the edges'
            when counted.copies > 1 then counted.copies || ' rows. Give one for each pair, as with GROUP BY source, target'
            when counted.weight is null or not abs(counted.weight) <= 1 + {{ ZERO }}
                then 'the weight ' || coalesce(counted.weight::varchar, 'NULL') || '. A weight lies from -1 to 1'
            when counted.hops is null or counted.hops < 1 or counted.hops <> floor(counted.hops)
                then coalesce(counted.hops::varchar, 'NULL') || ' hops. Hops are whole numbers from 1'
            when counted.hops > {{ horizon }}
                then counted.hops || ' hops, beyond the horizon of {{ horizon }}. Raise {{ horizon_option }}, '
                    || 'or keep to rows with hops <= {' || '{ horizon }' || '}'
        end as fault,
        coalesce(sources.user_id, 'NULL') as source_id,
        coalesce(targets.user_id, counted.target::varchar, 'NULL') as target_id
    from counted
    left join {{ users }} as sources on counted.source = sources.user_key
    left join {{ users }} as targets on counted.target = targets.user_key
)

-- The check is part of the weight, which every reader needs, so no filter can run ahead of it.
select
    source,
    target,
    hops,
    case
        when fault is null then greatest(-1, least(1, weight))
        else error(format('from {} to {} it gives {}.', source_id, target_id, fault))
    end as weight
from judged
