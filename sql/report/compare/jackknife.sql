{% from "report/compare/macros.sql" import exact_sum %}
-- One row per pair of methods and segment: the two means, and how their difference moves as each user is left out.
-- Inputs: users
with totals as (
    select
        pair,
        segment,
        sum(cases) as cases,
        sum(cases_a) as cases_a,
        sum(cases_b) as cases_b,
        sum(shared) as shared,
        {{ exact_sum("total_a") }} / nullif(sum(shared), 0) as mean_a,
        {{ exact_sum("total_b") }} / nullif(sum(shared), 0) as mean_b,
        count(total_a) as users,
        count(case when abs(total_a - total_b) > {{ ZERO }} then 1 end) as differing_users,
        max(abs(total_a - total_b)) as largest_gap,
        -- Kish's count: as many users of equal size would carry as much evidence.
        sum(shared) * sum(shared) / nullif(sum(shared * shared), 0) as effective_users
    from {{ users }} as users
    group by pair, segment
),

-- The shift is in units of largest_gap / shared, so that its square is neither tiny nor huge.
left_out as (
    select
        totals.pair,
        totals.segment,
        (one.shared * (totals.mean_a - totals.mean_b) - (one.total_a - one.total_b))
        / nullif(totals.shared - one.shared, 0) * totals.shared / nullif(totals.largest_gap, 0) as shift
    from {{ users }} as one
    inner join totals on one.pair = totals.pair and one.segment = totals.segment
),

spread as (
    select pair, segment, {{ exact_sum("shift * shift") }} as squared_shifts
    from left_out
    group by pair, segment
)

select
    totals.pair,
    totals.segment,
    totals.cases::bigint as cases,
    totals.shared::bigint as shared,
    totals.users,
    totals.differing_users,
    -- Counting every user as one would make intervals too narrow where a few gave most of the ratings.
    case when totals.effective_users > 2 then totals.effective_users - 1 else 1e0 end as freedom,
    totals.mean_a,
    totals.mean_b,
    case when totals.differing_users > 0 then totals.mean_a - totals.mean_b else 0e0 end as difference,
    (totals.cases_a - totals.shared) / totals.cases as only_a,
    (totals.cases_b - totals.shared) / totals.cases as only_b,
    sqrt(spread.squared_shifts * (totals.users - 1) / nullif(totals.users, 0))
    * totals.largest_gap / nullif(totals.shared, 0) as standard_error
from totals
inner join spread on totals.pair = spread.pair and totals.segment = spread.segment
