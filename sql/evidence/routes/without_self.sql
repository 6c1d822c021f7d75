-- One row per pair whose rater is not the user.
-- Inputs: pairs
select * from {{ pairs }} as pairs where rater_key <> user_key
