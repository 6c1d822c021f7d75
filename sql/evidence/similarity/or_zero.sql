-- One row per target and other rater. One who is no neighbour has a similarity of 0.
-- Inputs: pairs
select pairs.* exclude (similarity), coalesce(pairs.similarity, 0e0) as similarity from {{ pairs }} as pairs
