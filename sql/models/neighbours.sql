-- One row per target that has neighbours: weighted means of the residuals of the item's other
-- raters, or of the user's other items.
with pairs as (
    select
        targets.user_key,
        targets.item_key,
        known.residual,
        least(targets.{{ side }}_key, known.{{ side }}_key) as low_key,
        greatest(targets.{{ side }}_key, known.{{ side }}_key) as high_key,
        exp(-2 * abs(ln(1 + own.ratings) - known.{{ side }}_activity)) as likeness
    from {{ targets }} as targets
    inner join {{ model }}_{{ side }}_offsets as own on targets.{{ side }}_key = own.{{ side }}_key
    inner join {{ model }}_residuals as known on targets.{{ other }}_key = known.{{ other }}_key
),

weighted as (
    select
        pairs.*,
        coalesce(similar_ones.overlap, 0) as overlap,
        coalesce(similar_ones.agreement, 0) as agreement,
        greatest(similar_ones.agreement, 0) * greatest(similar_ones.agreement, 0) as accord
    from pairs
    left join {{ model }}_{{ side }}_similarities as similar_ones
        on pairs.low_key = similar_ones.low_key and pairs.high_key = similar_ones.high_key
)

select
    user_key,
    item_key,
    sum(overlap * residual) / (sum(overlap) + 1) as by_overlap,
    sum(agreement * residual) / (sum(abs(agreement)) + 2) as by_agreement,
    sum(accord * residual) / (sum(accord) + 0.03) as by_accord,
    sum(accord * residual) / (sum(accord) + 2) as by_much_accord,
    sum(likeness * residual) / (sum(likeness) + 10) as by_activity
from weighted
group by user_key, item_key
