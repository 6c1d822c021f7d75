-- One row: the first bad one.
select line, problem, cause from {{ rejected }} order by line limit 1
