-- One row per user and rank, with the columns of the method's own lists, for users who are not in the data.
-- Inputs: lists
-- Settings: columns
select user_key, {{ columns | join(", ") }} from {{ lists }}
