-- One row per user, or per item: what its own ratings say. "Company" is the items that a user
-- rated, or the users who rated an item. Means shrink toward the typical value, which is 0.
-- Inputs: residuals
-- Settings: side, other
with typical as (
    select
        avg(abs(residual)) as distance,
        avg({{ other }}_activity) as activity
    from {{ residuals }}
)

select
    {% for trait in ["bias", "activity"] %}
    -- A ridge line through the residuals, against the company's {{ trait }}.
    avg(known.{{ other }}_{{ trait }}) as {{ trait }}_centre,
    regr_sxy(known.residual, known.{{ other }}_{{ trait }})
    / (regr_sxx(known.residual, known.{{ other }}_{{ trait }}) + {{ 5 if trait == "bias" else 80 }}) as {{ trait }}_slope,
    {% endfor %}
    known.{{ side }}_key,
    count(*) as ratings,
    any_value(known.{{ side }}_bias) as bias,
    sum(abs(known.residual) - typical.distance) / (count(*) + 5) as spread,
    sum(known.score * known.score - 1) / (count(*) + 5) as extremity,
    sum(known.{{ other }}_bias) / (count(*) + 2) as company_bias,
    sum(known.{{ other }}_activity - typical.activity) / (count(*) + 2) as company_activity,
    -- One over the residuals' shrunken variance.
    (count(*) + 5) / (sum(known.residual * known.residual) + 3) as reliability
from {{ residuals }} as known
cross join typical
group by known.{{ side }}_key
