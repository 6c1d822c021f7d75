-- One row: how many rows come before the first bad one, and whether the last row is bad.
-- Inputs: rows
select
    min(rowid) filter (where remark = 'bad') - min(rowid) as rows_before,
    max(rowid) filter (where remark = 'bad') = max(rowid) filter (where remark is distinct from 'blank') as at_end
from {{ rows }}
