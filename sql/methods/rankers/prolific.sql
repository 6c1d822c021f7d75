-- One row per user of the batch and prolific voter.
-- Inputs: voters
select * from {{ voters }} as voters where is_prolific
