-- One row per given pair, in the order they were given. There are no edges from a user to themselves.
-- Inputs: given, scores
select
    given.source_id,
    given.target_id,
    case when given.source_id <> given.target_id then (1 + scores.score) / 2 end as probability,
    given.weight
from {{ given }} as given
inner join {{ scores }} as scores using (source_key, target_key)
order by given.position
