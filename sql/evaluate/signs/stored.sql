-- One row per hidden edge, with one method's score. Rounding keeps the order of a sum from breaking a tie.
-- Inputs: hidden, scores
-- Settings: run_id, fold
select
    {{ run_id }} as run_id,
    $method as method,
    {{ fold }} as fold,
    source_key,
    target_key,
    sign(hidden.weight) as sign,
    round(scores.score, 12) as score,
    if(round(scores.score, 12) < 0, -1, 1) as predicted_sign
from {{ hidden }} as hidden
left join {{ scores }} as scores using (source_key, target_key)
