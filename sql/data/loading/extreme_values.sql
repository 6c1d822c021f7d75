-- One row per value, for the few at one end of the scale.
-- Inputs: rating_values
-- Settings: direction
select rating from {{ rating_values }} as rating_values order by rating {{ direction }} limit 4
