-- One row per item that a filter left in an order, with its place among those that are left.
-- Inputs: items
select item_key, row_number() over (order by place) as place from {{ items }} as items
