-- One row per user with targets: its route, its pairs of raters, and their cost in memory.
-- Inputs: target_pairs, known_pairs, edges, positions
-- Settings: follows_edges, mask_cost
with degrees as (
    select source_key as user_key, count(*) as edges from {{ edges }} as edges group by source_key
),

routes as (
    select
        target_pairs.user_key,
        target_pairs.ratings as targets,
        positions.block * {{ WORDS }} + positions.word as word,
        target_pairs.pairs + coalesce(known_pairs.pairs, 0) as pairs_by_items,
        (target_pairs.ratings + coalesce(known_pairs.ratings, 0)) * coalesce(degrees.edges, 0) as pairs_by_edges
    from {{ target_pairs }} as target_pairs
    left join {{ known_pairs }} as known_pairs on target_pairs.user_key = known_pairs.user_key
    left join {{ positions }} as positions on target_pairs.user_key = positions.user_key
    left join degrees on target_pairs.user_key = degrees.user_key
),

-- A pair found by edges takes the memory of about four found by items.
chosen as (
    select *, {{ follows_edges }} and 4 * pairs_by_edges < pairs_by_items as by_edges from routes
)

-- A target takes the memory of about twenty pairs, and a user with a bit also brings mask rows.
select
    user_key,
    word,
    by_edges,
    if(by_edges, pairs_by_edges, pairs_by_items) as pairs,
    if(by_edges, 4 * pairs_by_edges, pairs_by_items) + 20 * targets + if(word is null, 0, {{ mask_cost }}) as cost
from chosen
