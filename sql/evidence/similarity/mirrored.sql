-- One row per user of the batch and neighbour, from correlations that hold each two users one way round.
-- Inputs: correlations, users
-- Settings: columns
select user_key, rater_key, {{ columns | join(", ") }}
from {{ correlations }} as correlations
where user_key in (select users.user_key from {{ users }} as users)
union all
select rater_key, user_key, {{ columns.values() | join(", ") }}
from {{ correlations }} as correlations
where rater_key in (select users.user_key from {{ users }} as users)
