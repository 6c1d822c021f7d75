-- One row per hidden trust edge, as a relevant item of its source.
-- Inputs: hidden
select source_key as user_key, target_key as item_key, 'all' as segment from {{ hidden }} as hidden where weight > 0
