-- One row per run, segment and method: its results, and their shades in a table, from 0 to 4 for the best.
-- Settings: run_ids
with chosen as (
    select * from results where run_id in ({{ run_ids | join(", ") }})
),

-- A shade is the share of the segment's methods that this one beats, in fifths.
shades as (
    select
        own.run_id,
        own.segment,
        own.method,
        floor(5 * count(case when other.mae > own.mae then 1 end) / nullif(count(other.mae), 0)) as mae_shade,
        floor(5 * count(case when other.coverage < own.coverage then 1 end) / nullif(count(other.coverage), 0))
            as coverage_shade
    from chosen as own
    inner join chosen as other on own.run_id = other.run_id and own.segment = other.segment
    group by own.run_id, own.segment, own.method
)

select chosen.*, runs.horizon, run_methods.position, shades.mae_shade, shades.coverage_shade
from chosen
inner join shades on chosen.run_id = shades.run_id and chosen.segment = shades.segment and chosen.method = shades.method
inner join _store.runs on chosen.run_id = runs.run_id
inner join _store.run_methods on chosen.run_id = run_methods.run_id and chosen.method = run_methods.method
inner join _store.run_segments on chosen.run_id = run_segments.run_id and chosen.segment = run_segments.segment
order by chosen.run_id, run_segments.segment_bit, run_methods.position
