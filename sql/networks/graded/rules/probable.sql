{% set hints = ["join order as written", "any row order"] %}
{# The users whom an edge from the `frontier` reaches first, each with the chances that no edge of either sign holds. #}
{% macro next_level(frontier, settled) %}
    with believed as (
        select source, user_key, (1 - no_trust) * no_distrust * if(hops = 0, 1, {{ decay_rate }}) as chance
        from inner_levels
        where {{ frontier }} and (1 - no_trust) * no_distrust > {{ ZERO }}
    ),

    arrivals as (
        select
            believed.source,
            edges.target as user_key,
            (select max(hops) + 1 from inner_levels) as hops,
            product(1 - believed.chance * greatest(edges.weight, 0)) as no_trust,
            product(1 + believed.chance * least(edges.weight, 0)) as no_distrust
        from edges
        inner join believed on edges.source = believed.user_key
        group by believed.source, edges.target
    )

    select * from arrivals anti join {{ settled }} using (source, user_key)
{% endmacro %}
-- One row per source and user that it reaches. The weight is t - d: the chance that some trust edge into the user
-- holds, less the chance that some distrust edge does. The user passes on a belief of t (1 - d).
-- Settings: horizon, decay_rate
with recursive inner_levels as (
    select source, source as user_key, 0 as hops, 0::double as no_trust, 1::double as no_distrust from sources
    union all
    ({{ next_level("hops < " ~ (horizon - 1), "recurring.inner_levels") }})
),

-- The last level is by far the largest. Outside the recursion it is not copied, and can spill to disk.
levels as (
    select * from inner_levels
    union all
    ({{ next_level("hops = " ~ (horizon - 1), "inner_levels") }})
)

select source, user_key as target, no_distrust - no_trust as weight, hops from levels
