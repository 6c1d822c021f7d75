-- One row: how many pairs of a subject and a like the audiences make.
-- Inputs: audiences
select sum(likes) as pairs from {{ audiences }}
