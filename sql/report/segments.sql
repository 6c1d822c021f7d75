-- One row per run and segment, in the order of their bits.
-- Segments with the same counts and the same total score hold the same ratings, and the first stands for the rest.
with figures as (
    select run_id, segment, max(users) as users, max(ratings) as cases, sum(mae + rmse) as score
    from _store.results
    group by run_id, segment
    union all
    select run_id, segment, max(users) as users, max(users) as cases, sum(ndcg + recall) as score
    from _store.list_results
    group by run_id, segment
)

select
    segments.run_id,
    segments.segment,
    segments.segment_bit,
    -- Version 0.1.0 did not record this.
    coalesce(segments.of_items, segments.segment in ('niche_items', 'divisive_items', 'controversial_items'))
        as of_items,
    case
        when figures.users >= 10 and figures.score > 0  -- smaller ones could agree by chance
            then first_value(segments.segment) over (
                partition by segments.run_id, figures.users, figures.cases, round(figures.score + 1e-12, 9)
                order by segments.segment_bit
            )
        else segments.segment
    end as same_as
from _store.run_segments as segments
left join figures on segments.run_id = figures.run_id and segments.segment = figures.segment
order by segments.run_id, segments.segment_bit
