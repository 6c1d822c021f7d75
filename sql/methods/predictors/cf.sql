-- formula: m + mean(dev; w)
-- source: Victor eq. 1
-- weight: similarity
-- raters: similar
user_mean + {{ weighted_mean("deviation", by="similarity") }}
