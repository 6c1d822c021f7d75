-- One row: how many rows with the user's key were deleted from a table.
-- Inputs: table
-- Settings: columns, key
delete from {{ table }}
where {{ key }} in ({{ columns | join(", ") }})
