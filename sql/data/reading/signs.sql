-- One row: whether the good rows have both positive and negative values.
-- Inputs: rows
select min(value) < 0 and max(value) > 0 as has_both from {{ rows }} where remark is null
