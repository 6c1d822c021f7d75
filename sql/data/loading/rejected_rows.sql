-- One row per row that was skipped as bad.
-- Inputs: rejected
select $input as list, $source as source, line, cause, content from {{ rejected }} as rejected
