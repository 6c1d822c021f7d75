-- One row per statement that also holds the other way, with its ends swapped.
-- Distrust is one-sided unless the file is `symmetric`, and nobody is made to trust a user whom they distrust.
-- Inputs: stated, latest
-- Settings: symmetric
select
    stated.list,
    stated.position,
    stated.target_key as source_key,
    stated.source_key as target_key,
    stated.stated_weight,
    stated.stated_at,
    stated.unweighted
from {{ stated }} as stated
left join {{ latest }} as answer
    on stated.list = answer.list and stated.target_key = answer.source_key and stated.source_key = answer.target_key
where
    stated.source_key <> stated.target_key
    and ({{ symmetric | lower }} or (stated.stated_weight >= 0 and coalesce(answer.stated_weight, 0) >= 0))
