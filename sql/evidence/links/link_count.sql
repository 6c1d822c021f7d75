-- One row: how many pairs of user and rater the planes link.
-- Inputs: planes
select coalesce(sum(bit_count(linked)), 0) as links from {{ planes }}
