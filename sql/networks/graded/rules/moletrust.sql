{% set hints = ["join order as written", "any row order"] %}
{# The users whom an edge from the `frontier` reaches first. Each takes its place in the layer, even with no score. #}
{% macro next_layer(frontier, reached) %}
    with predecessors as (
        select
            source,
            user_key,
            if(score > {{ ZERO }} and score >= {{ mole_threshold }} - {{ ZERO }}, score, 0) as influence
        from inner_layers
        where {{ frontier }}
    ),

    scored as (
        select
            predecessors.source,
            edges.target as user_key,
            (select max(hops) + 1 from inner_layers) as hops,
            coalesce(sum(influence * edges.trust) / nullif(sum(influence), 0), 0) as score
        from (select source, target, greatest(weight, 0) as trust from edges) as edges
        inner join predecessors on edges.source = predecessors.user_key
        group by predecessors.source, edges.target
    )

    select * from scored anti join {{ reached }} using (source, user_key)
{% endmacro %}
-- One row per source and user with a positive MoleTrust score: the mean of the edges into the user from the layer
-- before, weighted by the scores of those predecessors that reach the threshold. A distrust edge counts as 0.
-- Settings: horizon, mole_threshold
with recursive inner_layers as (
    select source, source as user_key, 0 as hops, 1::double as score from sources
    union all
    ({{ next_layer("hops < " ~ (horizon - 1), "recurring.inner_layers") }})
),

-- The last layer is by far the largest. Outside the recursion it is not copied, and can spill to disk.
layers as (
    select * from inner_layers
    union all
    ({{ next_layer("hops = " ~ (horizon - 1), "inner_layers") }})
)

select source, user_key as target, score as weight, hops
from layers
where hops > 0 and score > {{ ZERO }}
