-- formula: m + mean(dev; w) over raters with d = 0
-- source: Victor's distrust as a filter, reconstructed
-- weight: if(distrust = 0, similarity, 0)
-- raters: similar
user_mean + {{ weighted_mean("deviation", by=weight) }}
