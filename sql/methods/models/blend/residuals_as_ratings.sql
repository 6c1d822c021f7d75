-- One row per known rating, with its residual in place of the rating.
-- Inputs: residuals
select user_key, item_key, residual as rating from {{ residuals }}
