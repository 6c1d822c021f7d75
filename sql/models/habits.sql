-- One row per user, or per item: what its own ratings say. "Company" is the items that a user
-- rated, or the users who rated an item. Means shrink toward the typical value, which is 0.
with typical as (
    select
        avg(residual * residual) as variance,
        avg(abs(residual)) as distance,
        avg({{ other }}_activity) as activity
    from {{ model }}_residuals
)

select
    known.{{ side }}_key,
    count(*) as ratings,
    any_value(known.{{ side }}_bias) as bias,
    sum(known.residual * known.residual) as squares,
    sum(abs(known.residual) - typical.distance) / (count(*) + 5) as spread,
    sum(known.score * known.score - 1) / (count(*) + 5) as extremity,
    sum(known.{{ other }}_bias) / (count(*) + 2) as company_bias,
    sum(known.{{ other }}_activity - typical.activity) / (count(*) + 2) as company_activity,
    coalesce(
        (count(*) + 5) / nullif(sum(known.residual * known.residual) / nullif(any_value(typical.variance), 0) + 5, 0),
        1
    ) as reliability,
    -- Ridge lines of the residual on the company's offset, and on its activity.
    avg(known.{{ other }}_bias) as bias_centre,
    regr_sxy(known.residual, known.{{ other }}_bias)
    / (regr_sxx(known.residual, known.{{ other }}_bias) + 5) as bias_slope,
    avg(known.{{ other }}_activity) as activity_centre,
    regr_sxy(known.residual, known.{{ other }}_activity)
    / (regr_sxx(known.residual, known.{{ other }}_activity) + 80) as activity_slope
from {{ model }}_residuals as known
cross join typical
group by known.{{ side }}_key
