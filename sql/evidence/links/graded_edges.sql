-- One row if any edge weighs other than 1 or -1.
-- Inputs: edges
select weight from {{ edges }} as edges where abs(weight) <> 1 limit 1
