-- One row per row that was skipped as bad.
-- Inputs: rejected
select
    $input as list,
    $source as source,
    line,
    cause,
    content,
    first_user as user_id,
    second_user as target_id,
    problem in ('short', 'long') as is_shifted
from {{ rejected }} as rejected
