-- One row: all the pairs of raters, and the threads that share them.
-- Inputs: costs
select coalesce(sum(pairs), 0)::bigint as pairs, current_setting('threads') as threads from {{ costs }} as costs
