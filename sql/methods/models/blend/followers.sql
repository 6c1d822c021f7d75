{% set hints = ["join order as written"] %}
-- One row per target whose item was rated by someone with an edge to its user: those raters' shrunken mean residuals.
-- Inputs: residuals, targets, edges
select
    targets.user_key,
    targets.item_key,
    sum(greatest(edges.weight, 0) * known.residual) / (sum(greatest(edges.weight, 0)) + 2) as by_trusting,
    sum(greatest(-edges.weight, 0) * known.residual) / (sum(greatest(-edges.weight, 0)) + 2) as by_distrusting
from {{ residuals }} as known
inner join (
    select * from {{ targets }} where user_key in (select followed.target_key from {{ edges }} as followed)
) as targets on known.item_key = targets.item_key
inner join {{ edges }} as edges on known.user_key = edges.source_key and targets.user_key = edges.target_key
group by targets.user_key, targets.item_key
