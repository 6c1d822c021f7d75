-- One row: the first line whose rating lies outside the scale.
-- Inputs: rejected
select min(line) as line from {{ rejected }} as rejected where problem = 'scale'
