-- One row per given row in a range of blocks.
-- Inputs: rows
-- Settings: blocks
select * from {{ rows }} as given where block >= {{ blocks.start }} and block < {{ blocks.stop }}
