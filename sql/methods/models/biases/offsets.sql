-- One row per user, or per item: its shrunken mean score once the other side's offsets are taken off.
-- Inputs: scores, others
-- Settings: side, other, shrinkage
select
    scores.{{ side }}_key,
    count(*) as ratings,
    sum(scores.score - coalesce(others.bias, 0)) / (count(*) + {{ shrinkage }}) as bias
from {{ scores }} as scores
left join {{ others }} as others on scores.{{ other }}_key = others.{{ other }}_key
group by scores.{{ side }}_key
