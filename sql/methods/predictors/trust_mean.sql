-- formula: mean(r; t)
-- source: Victor eq. 2
-- weight: trust
-- raters: linked
{{ weighted_mean("rating", by="trust") }}
