-- One row per statement that also holds the other way, with its ends swapped.
-- Distrust is one-sided unless the file is `symmetric`, and nobody is made to trust a user whom they distrust.
-- That is judged as of the statement's own time, so that nothing later changes what a time split sees.
-- Inputs: stated, spells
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
anti join {{ spells }} as spells
    on
        stated.list = spells.list and stated.target_key = spells.source_key and stated.source_key = spells.target_key
        and not {{ symmetric }}
        and coalesce(spells.began_at <= stated.stated_at, true)
        and (spells.is_latest or stated.stated_at < spells.ended_at)
where stated.source_key <> stated.target_key and ({{ symmetric }} or stated.stated_weight >= 0)
