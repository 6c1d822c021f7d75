-- One row: the lowest draw of any rating.
-- Inputs: assigned
select min(draw) as draw from {{ assigned }}
