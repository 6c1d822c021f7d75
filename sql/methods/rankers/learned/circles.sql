{% from "methods/rankers/macros.sql" import exact %}
-- One row per user of the batch and trusted user whose other followers' likes are evidence.
-- Inputs: stated
-- Settings: keep
select user_key, rater_key, {{ exact("1 / count(*) over (partition by user_key)", 24) }} as weight
from (
    select stated.user_key, stated.rater_key
    from {{ stated }} as stated
    inner join _store.user_keys as ids on stated.rater_key = ids.user_key
    where stated.trust > 0
    qualify row_number() over (partition by stated.user_key order by stated.trust desc, md5(ids.user_id)) <= {{ keep }}
) as strongest
