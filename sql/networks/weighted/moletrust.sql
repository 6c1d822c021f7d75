-- One row per source in the batch and user with a positive MoleTrust score.
with recursive layers as (
    select distinct source_key, source_key as user_key, 0 as hops, 1::double as score
    from {{ edges }}
    where source_key between {{ first }} and {{ last }}
        and source_key in (select wanted.user_key from {{ sources }} as wanted)
    union all
    (
        -- Every user takes its layer, but only those who score enough have a say in the next.
        with arrivals as (
            select
                layers.source_key,
                edges.target_key as user_key,
                layers.hops + 1 as hops,
                greatest(edges.weight, 0) as trust,
                case
                    when layers.score > {{ ZERO }} and layers.score >= {{ settings.mole_threshold | double }} - {{ ZERO }}
                        then layers.score
                end as say
            from layers
            inner join {{ edges }} as edges on layers.user_key = edges.source_key
            where layers.hops < {{ settings.horizon }}
        )

        select source_key, user_key, hops, coalesce(sum(say * trust) / sum(say), 0) as score
        from arrivals
        anti join recurring.layers using (source_key, user_key)
        group by source_key, user_key, hops
    )
)

select 'moletrust' as network, source_key, user_key as target_key, hops, score as weight
from layers
where hops > 0 and score > {{ ZERO }}
