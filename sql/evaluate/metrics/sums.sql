{% set measures = ["predicted", "error", "absolute", "squared"] + (["filled"] if fallback else []) %}
-- One row per segment{{ " and fold" if by_fold }}, with a list of each sum that has one entry per method.
with per_user as (
    select
        {% for method in range(methods) %}
        {% for measure in measures %}
        sum({{ measure }}_{{ method }}::double) as {{ measure }}_{{ method }},
        {% endfor %}
        {% endfor %}
        run_segments.segment,
        sum(user_sums.ratings::double) as ratings
        {{ ", user_sums.fold" if by_fold }}
    from user_sums
    inner join _store.run_segments
        on user_sums.segments & run_segments.segment_bit <> 0 and run_segments.run_id = {{ run_id }}
    -- Users are pooled over folds. A fold's own figures need no users.
    group by run_segments.segment, user_sums.{{ "fold" if by_fold else "user_key" }}
)

{% macro listed(pattern) -%}
[{% for method in range(methods) %}{{ pattern | replace("#", method) }}{{ ", " if not loop.last }}{% endfor %}]
{%- endmacro %}
select
    {% for measure in measures %}
    {{ listed("sum(%s_#)" % measure) }} as {{ measure }},
    {% endfor %}
    {{ listed("sum(absolute_# / nullif(predicted_#, 0))") }} as user_maes,
    {{ listed("count(absolute_#)") }} as users_predicted,
    segment,
    sum(ratings) as ratings,
    count(*) as users
from per_user
group by segment{{ ", fold" if by_fold }}
