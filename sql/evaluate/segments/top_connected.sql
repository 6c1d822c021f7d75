-- One row per rater among those with the most outgoing edges (after Nalluri's sample).
-- Inputs: user_facts
-- Settings: settings
select user_key
from {{ user_facts }}
where ratings > 0 and trusts + distrusts > 0
order by trusts + distrusts desc, user_id asc
limit {{ settings.top_connected }}
