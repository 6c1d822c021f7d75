-- One row per target that has neighbours: the shrunken mean residual of the item's other raters, or of the
-- user's other items, under several weightings. The higher a power, the more it picks out the closest few.
with pairs as (
    select
        targets.user_key,
        targets.item_key,
        known.residual,
        least(targets.{{ side }}_key, known.{{ side }}_key) as low_key,
        greatest(targets.{{ side }}_key, known.{{ side }}_key) as high_key,
        exp(-2 * abs(ln(1 + own.ratings) - known.{{ side }}_activity)) as alike_in_activity
    from {{ targets }} as targets
    inner join {{ model }}_{{ side }}_offsets as own on targets.{{ side }}_key = own.{{ side }}_key
    inner join {{ model }}_residuals as known on targets.{{ other }}_key = known.{{ other }}_key
),

compared as (
    select
        pairs.*,
        coalesce(similarities.overlap, 0) as overlap,
        coalesce(similarities.agreement, 0) as agreement
    from pairs
    left join {{ model }}_{{ side }}_similarities as similarities
        on pairs.low_key = similarities.low_key and pairs.high_key = similarities.high_key
),

weighted as (
    select
        *,
        overlap * overlap * overlap * overlap as overlap_4,
        greatest(agreement, 0) * agreement as agreement_2,
        agreement_2 * agreement_2 as agreement_4
    from compared
)

select
    user_key,
    item_key,
    sum(overlap * residual) / (sum(overlap) + 1) as by_overlap,
    sum(overlap_4 * residual) / (sum(overlap_4) + 3) as by_overlap_4,
    sum(agreement * residual) / (sum(abs(agreement)) + 2) as by_agreement,
    sum(agreement_2 * residual) / (sum(agreement_2) + 0.03) as by_agreement_2,
    sum(agreement_4 * residual) / (sum(agreement_4) + 1) as by_agreement_4,
    sum(alike_in_activity * residual) / (sum(alike_in_activity) + 10) as by_activity
from weighted
group by user_key, item_key
