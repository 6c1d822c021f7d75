-- One row per user of the batch and rater with a weight of its own: that weight over all its roles, and how many
-- items the rater can pull down. Those of a prolific rater are found in another way.
-- Inputs: weights, raters
-- Settings: most
select
    weights.user_key,
    weights.rater_key,
    sum(weights.weight) as weight,
    bool_or(true) filter (where weights.role = 'trusted') as trusted,
    bool_or(true) filter (where weights.role = 'co-rater') as co_rater,
    -- What it changes in an item's count of raters, which has the blocked and lacks the widely distrusted.
    max(raters.is_distrusted::integer - (weights.role = 'blocked')::integer) as support,
    max(raters.ratings) > {{ most }} as is_prolific,
    if(is_prolific, 0, max(if(weights.role = 'blocked', raters.ratings, raters.against))) as items
from {{ weights }} as weights
inner join {{ raters }} as raters on weights.rater_key = raters.rater_key
group by weights.user_key, weights.rater_key
