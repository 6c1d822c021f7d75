{% set keys = (["user_key"] + facts) | join(", ") %}
-- One row per rater who counts, and one without a rater for the base.
-- Each probe evaluates the predictor itself, with every rating and deviation at 0 but one, which is 1. Where the
-- predictor is linear in them, the change from the base is that rater's share.
-- Raters with the same evidence have the same share, so one of them is probed for all.
-- Inputs: pairs, targets
-- Settings: expression, weight, hops, counts, values, evidence, facts
with pairs as materialized (
    select * from {{ pairs }} as pairs
),

raters as (
    select
        rater_key,
        any_value(rating) as rater_rating,
        any_value(deviation) as rater_deviation,
        {{ weight }} as weight,
        {{ hops }} as hops,
        min(rater_key) over (partition by {{ (["user_key"] + evidence) | join(", ") }}) as stand_in
    from pairs
    group by {{ ([keys, "rater_key"] + evidence) | join(", ") }}
),

counted as (
    select * from raters where {{ counts }}
),

probes as (
    select null::integer as probed_key, null::varchar as probed_column
    {% for column in values %}
    union
    select stand_in, '{{ column }}' from counted
    {% endfor %}
),

probed as (
    select
        probes.*,
        pairs.* replace (
            {% for column in ["rating", "deviation"] %}
            coalesce(probed_key = rater_key and probed_column = '{{ column }}', false)::double as {{ column }},
            {% endfor %}
        )
    from pairs
    cross join probes
    union all by name
    -- The row without a rater that every target has.
    select probes.*, {{ keys }} from probes cross join {{ targets }}
),

scored as (
    select probed_key, probed_column, ({{ expression }})::double as probed_score
    from probed
    group by {{ keys }}, probed_key, probed_column
),

base as (
    select probed_score as base from scored where probed_key is null
),

shares as (
    select
        counted.rater_key,
        sum(probed_score - base) as share,
        sum((probed_score - base) * if(probed_column = 'rating', rater_rating, rater_deviation)) as contribution
    from counted
    inner join scored on counted.stand_in = scored.probed_key
    cross join base
    group by counted.rater_key
)

select
    counted.rater_key,
    counted.rater_rating as rating,
    counted.rater_deviation as deviation,
    counted.weight::double as weight,
    counted.hops::integer as hops,
    shares.share,
    shares.contribution
from counted
left join shares on counted.rater_key = shares.rater_key
union all by name
select base as contribution from base
