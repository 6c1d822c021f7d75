-- One row per hidden edge of a method, with the edges of the other sign that it is rightly ordered against: distrust
-- should score below trust. A tie counts half, and an edge without a score has 0.
-- Inputs: predictions
with levels as (
    select
        method,
        coalesce(score, 0) as level,
        count(*) filter (where sign > 0) as trust,
        count(*) filter (where sign < 0) as distrust
    from {{ predictions }} as predictions
    group by method, level
),

ordered as (
    select
        method,
        level,
        sum(distrust) over (partition by method order by level asc) - distrust / 2 as distrust_below,
        sum(trust) over (partition by method order by level desc) - trust / 2 as trust_above
    from levels
)

select predictions.*, if(predictions.sign > 0, ordered.distrust_below, ordered.trust_above) as rightly_ordered
from {{ predictions }} as predictions
inner join ordered on predictions.method = ordered.method and coalesce(predictions.score, 0) = ordered.level
