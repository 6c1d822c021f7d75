{% from "methods/macros.sql" import by_method %}
-- One row per set of segments, for one slice of the users: their number and, by method, the sum of their own MAEs.
-- The segments that hold all of a user's ratings share one MAE, so they make one set. Any other is a set of its own.
-- Inputs: errors
-- Settings: run_id, methods, part, slices
with by_user as (
    select user_key, bit_and(segments) as shared, bit_or(segments) as touched
    from {{ errors }} as errors
    where user_key % {{ slices }} = {{ part }}
    group by user_key
),

segment_sets as (
    select user_key, shared as segments from by_user where shared <> 0
    union all
    select by_user.user_key, run_segments.segment_bit
    from by_user
    inner join _store.run_segments on (by_user.touched - by_user.shared) & run_segments.segment_bit <> 0
    where run_segments.run_id = {{ run_id }}
),

per_user as (
    select
        {% for method in range(methods) %}
        sum(absolute_{{ method }}) / sum(predicted_{{ method }}) as mae_{{ method }},
        {% endfor %}
        segment_sets.segments
    from {{ errors }} as errors
    inner join segment_sets on errors.user_key = segment_sets.user_key
    where errors.segments & segment_sets.segments <> 0
    group by segment_sets.segments, errors.user_key
)

select
    segments,
    count(*) as users,
    {{ by_method("sum(mae_#)", methods) }} as maes,
    {{ by_method("count(mae_#)", methods) }} as users_predicted
from per_user
group by segments
