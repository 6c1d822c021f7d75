{% from "data/generate/draws.sql" import normal with context %}
-- One row per user of the graph, with the start of their slice of [0, 1): its width is their share of the draws.
-- Settings: seed
with graph as (
    select source_id, target_id
    from read_csv(
        $graph, delim = '\t', comment = '#', header = false, auto_detect = false,
        columns = { 'source_id': 'bigint', 'target_id': 'bigint', 'sign': 'integer' }
    )
),

ends as (
    select unnest([source_id, target_id]) as user_id from graph
),

-- Heavy raters tend to be well connected.
ranked as (
    select
        user_id,
        row_number() over (order by ln(count(*)) + 0.7 * {{ normal("activity", "user_id") }} desc, user_id) - 1 as place
    from ends
    group by user_id
),

-- A power law with a knee, fitted to the published number of raters, busiest rater and share of the top 7%.
weighted as (
    select
        user_id,
        place,
        (15 + 2e6 * pow(1 + place / 4, -0.75) * pow(1 + place / 6000, -2))::bigint as weight
    from ranked
)

select
    user_id,
    (sum(weight) over (order by place) - weight) / sum(weight) over () as slice_start,
    0.5 * {{ normal("leniency", "user_id") }} as leniency
from weighted
