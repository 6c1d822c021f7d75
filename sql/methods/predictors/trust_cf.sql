-- formula: m + mean(dev; t)
-- source: Victor eq. 4, Nalluri eq. 2, Massa's rule
-- weight: trust
-- raters: linked
user_mean + {{ weighted_mean("deviation", by="trust") }}
