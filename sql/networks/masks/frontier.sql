-- One row per block and user from whom paths go on: the trusted users of the levels in a range of hops.
-- Inputs: levels
-- Settings: hops
select * from {{ levels }} as levels where verdict = 'trusted' and hops >= {{ hops.start }} and hops < {{ hops.stop }}
