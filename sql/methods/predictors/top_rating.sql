-- formula: M
-- source: Victor's "always 5"
scale_max
