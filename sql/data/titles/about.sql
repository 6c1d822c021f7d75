-- One row per row given, with the id of the item that they are all about.
-- Inputs: rows
select *, $about_item as item_id from {{ rows }} as given
