-- One row: the segment `all`, whose bit every scored rating has.
select 'all' as segment, 1 as segment_bit
