-- One row, which stands for all the given rows in any order. Its hash lasts only as long as the process.
-- Inputs: rows
select count(*) as rows, sum(hash(digested)) as digest from {{ rows }} as digested
