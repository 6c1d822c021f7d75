-- One row if any edge weighs other than 1 or -1.
select weight from {{ edges }} where abs(weight) <> 1 limit 1
