-- One row: the first bad one.
-- Inputs: rejected
select line, problem, cause from {{ rejected }} order by line limit 1
