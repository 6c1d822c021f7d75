-- formula: m + mean(dev; t − d)
-- source: Nalluri eq. 3
-- weight: trust - distrust
-- raters: linked
user_mean + {{ ratio("sum(trust * deviation) - sum(distrust * deviation)", "sum(trust) - sum(distrust)") }}
