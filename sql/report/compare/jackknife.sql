{% from "report/compare/macros.sql" import exact_sum %}
-- One row per pair of methods and segment: both scores, and how their difference moves as each unit is left out.
-- A unit is a user or an item. A score is a mean to some power: RMSE is the mean square to the power of a half.
-- Inputs: sums
-- Settings: metric, exponent
with units as (
    select pair, segment, cases, cases_a, cases_b, shared, {{ metric }}_a as total_a, {{ metric }}_b as total_b
    from {{ sums }} as sums
),

totals as (
    select
        pair,
        segment,
        sum(cases) as cases,
        sum(cases_a) as cases_a,
        sum(cases_b) as cases_b,
        {{ exact_sum("shared") }} as shared,
        {{ exact_sum("total_a") }} as total_a,
        {{ exact_sum("total_b") }} as total_b,
        {{ exact_sum("shared * shared") }} as squared_sizes,
        count(total_a) as units,
        count(case when abs(total_a - total_b) > {{ ZERO }} then 1 end) as differing,
        max(abs(total_a - total_b)) as largest_gap
    from units
    group by pair, segment
),

scores as (
    select
        *,
        power(total_a / nullif(shared, 0), {{ exponent | double }}) as score_a,
        power(total_b / nullif(shared, 0), {{ exponent | double }}) as score_b,
        -- Kish's count: as many units of equal size would carry as much evidence.
        shared * shared / nullif(squared_sizes, 0) as effective_units,
        -- About the largest shift. Shifts are measured in it, so that their squares are neither tiny nor huge.
        case
            when differing > 0 then largest_gap / shared * power((total_a + total_b) / shared, {{ (exponent - 1) | double }})
        end as step
    from totals
),

left_out as (
    select
        scores.pair,
        scores.segment,
        (
            power(abs(scores.total_a - one.total_a) / nullif(scores.shared - one.shared, 0), {{ exponent | double }})
            - power(abs(scores.total_b - one.total_b) / nullif(scores.shared - one.shared, 0), {{ exponent | double }})
            - (scores.score_a - scores.score_b)
        ) / scores.step as shift
    from units as one
    inner join scores on one.pair = scores.pair and one.segment = scores.segment
),

spread as (
    select pair, segment, {{ exact_sum("shift * shift") }} as squared_shifts
    from left_out
    group by pair, segment
)

select
    scores.pair,
    scores.segment,
    scores.cases::bigint as cases,
    scores.shared::bigint as shared,
    scores.units,
    scores.differing,
    -- Counting every unit as one would make intervals too narrow where a few hold most of the ratings.
    case when scores.effective_units > 2 then scores.effective_units - 1 else 1e0 end as freedom,
    scores.score_a,
    scores.score_b,
    case when scores.differing > 0 then scores.score_a - scores.score_b else 0e0 end as difference,
    (scores.cases_a - scores.shared) / scores.cases as only_a,
    (scores.cases_b - scores.shared) / scores.cases as only_b,
    sqrt(spread.squared_shifts * (scores.units - 1) / nullif(scores.units, 0)) * scores.step as standard_error
from scores
inner join spread on scores.pair = spread.pair and scores.segment = spread.segment
