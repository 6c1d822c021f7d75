-- One row per known rating, in the order of the stored ones: a batch then reads only its raters' parts.
select user_key, item_key, rating from {{ known }} order by user_key
