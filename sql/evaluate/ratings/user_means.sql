{% from "methods/macros.sql" import by_method %}
-- One row per segment, for one slice of the users: their number and, by method, the sum of their own MAEs.
-- Inputs: user_sums
-- Settings: run_id, methods, part, slices
with per_user as (
    select
        {% for method in range(methods) %}
        sum(absolute_{{ method }}) / sum(predicted_{{ method }}::double) as mae_{{ method }},
        {% endfor %}
        run_segments.segment_bit
    from {{ user_sums }} as user_sums
    inner join _store.run_segments
        on user_sums.segments & run_segments.segment_bit <> 0 and run_segments.run_id = {{ run_id }}
    where user_sums.user_key % {{ slices }} = {{ part }}
    group by run_segments.segment_bit, user_sums.user_key
)

select
    segment_bit,
    count(*) as users,
    {{ by_method("sum(mae_#)", methods) }} as maes,
    {{ by_method("count(mae_#)", methods) }} as users_predicted
from per_user
group by segment_bit
