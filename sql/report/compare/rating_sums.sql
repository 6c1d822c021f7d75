{% from "report/compare/macros.sql" import addable %}
-- One row per pair of methods, segment and unit, which is a user or an item. The cases are its hidden ratings.
-- The sums, of absolute errors for mae and of their squares for rmse, cover the ratings that both methods predict.
-- Inputs: errors, segments
-- Settings: unit, ceiling
with by_membership as (
    select
        pair,
        {{ unit }}_key as unit_key,
        segments_a,
        segments_b,
        count(*) as cases,
        count(error_a) as cases_a,
        count(error_b) as cases_b,
        count(error_a + error_b) as shared,
        -- Adding 0 times the other error leaves out the ratings that the other method does not predict.
        sum({{ addable("error_a + 0 * error_b", ceiling.of_errors) }}) as mae_a,
        sum({{ addable("error_b + 0 * error_a", ceiling.of_errors) }}) as mae_b,
        sum({{ addable("error_a * error_a + 0 * error_b", ceiling.of_squares) }}) as rmse_a,
        sum({{ addable("error_b * error_b + 0 * error_a", ceiling.of_squares) }}) as rmse_b
    from {{ errors }} as errors
    {% if unit == "item" %}
    -- Coverage is read from the sums by user, and most rare items have no rating that both methods predict.
    where error_a + error_b is not null
    {% endif %}
    group by pair, {{ unit }}_key, segments_a, segments_b
)

select
    sums.pair,
    segments.segment,
    sum(sums.cases::double) as cases,
    sum(sums.cases_a::double) as cases_a,
    sum(sums.cases_b::double) as cases_b,
    sum(sums.shared::double) as shared,
    sum(sums.mae_a) as mae_a,
    sum(sums.mae_b) as mae_b,
    sum(sums.rmse_a) as rmse_a,
    sum(sums.rmse_b) as rmse_b
from by_membership as sums
inner join {{ segments }} as segments
    on sums.segments_a & segments.bit_a <> 0 and sums.segments_b & segments.bit_b <> 0
group by sums.pair, segments.segment, sums.unit_key
