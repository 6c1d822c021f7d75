-- One row per item that a fold could list.
-- Inputs: item_totals
select item_key from {{ item_totals }}
