-- One row about some edges: how many have each sign, and the span of their times.
-- Inputs: edges
select
    count(*) filter (where weight > 0) as trust,
    count(*) filter (where weight < 0) as distrust,
    min(stated_at) as first_time,
    max(stated_at) as last_time,
    count(*) - count(stated_at) as undated
from {{ edges }} as edges
