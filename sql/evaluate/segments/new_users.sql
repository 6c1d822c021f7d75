-- One row per user with fewer than 5 known ratings when the prediction is made.
-- Inputs: known, user_facts
-- Settings: hidden
select user_facts.user_key
from {{ user_facts }} as user_facts
left join (select user_key, count(*) as ratings from {{ known }} as known group by user_key) as known
    on user_facts.user_key = known.user_key
where coalesce(known.ratings, 0) - {{ hidden }} < 5
