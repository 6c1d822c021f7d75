-- One row: the kinds of evidence that the ratings can give, and the time from which a rating is among the newest tenth.
-- Inputs: votes
select
    coalesce(min(vote) < 0, false) as has_dislikes,
    coalesce(max(events) > min(events) or max(vote) > min(vote) filter (where vote > 0), false) as has_favourites,
    coalesce(max(rated_at) > min(rated_at), false) as has_times,
    quantile_disc(rated_at, 0.9) as recent_from
from {{ votes }} as votes
