-- One row: whether a column that was left out has several values, and whether it is set in some rows but not in all.
-- Inputs: given
-- Settings: place
with marks as (
    select lower(given.others[{{ place }}]) as mark from {{ given }} as given
)

select
    count(distinct mark) > 1 as varies,
    count(distinct mark in ('', '0', 'false', 'f', 'no', 'n', 'null', 'none', 'na', 'nat', '\n')) > 1 as is_partly_set
from marks
