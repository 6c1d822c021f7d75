-- One row per target that has neighbours: the shrunken mean residual of the item's other raters, or of the
-- user's other items, under several weightings. The higher a power, the more it picks out the closest few.
-- Inputs: targets, offsets, residuals, similarities
-- Settings: side, other
with wanted as (
    select targets.user_key, targets.item_key, own.ratings
    from {{ targets }} as targets
    inner join {{ offsets }} as own on targets.{{ side }}_key = own.{{ side }}_key
),

weighted as (
    select
        wanted.user_key,
        wanted.item_key,
        known.residual,
        similarities.overlap,
        similarities.agreement,
        overlap * overlap * overlap * overlap as overlap_4,
        greatest(agreement, 0) * agreement as agreement_2,
        agreement_2 * agreement_2 as agreement_4
    from wanted
    inner join {{ residuals }} as known on wanted.{{ other }}_key = known.{{ other }}_key
    inner join {{ similarities }} as similarities
        on least(wanted.{{ side }}_key, known.{{ side }}_key) = similarities.low_{{ side }}_key
        and greatest(wanted.{{ side }}_key, known.{{ side }}_key) = similarities.high_{{ side }}_key
),

by_similarity as (
    select
        user_key,
        item_key,
        sum(overlap * residual) / (sum(overlap) + 1) as by_overlap,
        sum(overlap_4 * residual) / (sum(overlap_4) + 3) as by_overlap_4,
        sum(agreement * residual) / (sum(abs(agreement)) + 2) as by_agreement,
        sum(agreement_2 * residual) / (sum(agreement_2) + 0.03) as by_agreement_2,
        sum(agreement_4 * residual) / (sum(agreement_4) + 1) as by_agreement_4
    from weighted
    group by user_key, item_key
),

-- Likeness in activity depends on the counts alone, so targets with the same count share the work.
alike as (
    select
        counts.{{ other }}_key,
        counts.ratings,
        known.residual,
        exp(-2 * abs(ln(1 + counts.ratings) - known.{{ side }}_activity)) as likeness
    from (select distinct {{ other }}_key, ratings from wanted) as counts
    inner join {{ residuals }} as known on counts.{{ other }}_key = known.{{ other }}_key
),

by_likeness as (
    select {{ other }}_key, ratings, sum(likeness * residual) / (sum(likeness) + 10) as by_activity
    from alike
    group by {{ other }}_key, ratings
)

select *
from wanted
inner join by_likeness using ({{ other }}_key, ratings)
left join by_similarity using (user_key, item_key)
