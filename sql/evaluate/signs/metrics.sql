-- One row per method. Folds are pooled. AUC and macro-F1 need hidden edges of both signs.
-- Inputs: placed
with totals as (
    select
        run_id,
        method,
        count(*) filter (where sign > 0) as trust,
        count(*) filter (where sign < 0) as distrust,
        count(*) filter (where sign > 0 and predicted_sign > 0) as right_trust,
        count(*) filter (where sign < 0 and predicted_sign < 0) as right_distrust,
        count(*) filter (where sign <> predicted_sign) as wrong,
        count(score) as covered,
        count(score) filter (where sign = predicted_sign) as right_covered,
        sum(rightly_ordered) filter (where sign > 0) as rightly_ordered
    from {{ placed }} as placed
    group by run_id, method
)

select
    run_id,
    method,
    rightly_ordered / nullif(trust * distrust, 0) as auc,
    case
        when trust > 0 and distrust > 0
            then right_trust / (2 * right_trust + wrong) + right_distrust / (2 * right_distrust + wrong)
    end as macro_f1,
    1 - wrong / (trust + distrust) as accuracy,
    covered / (trust + distrust) as coverage,
    right_covered / nullif(covered, 0) as covered_accuracy,
    trust + distrust as edges,
    distrust as distrust_edges
from totals
