-- formula: m + Σ (t − d)·dev / Σ (t + d)
-- source: Victor's distrust to reverse deviations, reconstructed
-- weight: trust - distrust
-- raters: linked
user_mean + {{ ratio("sum(trust * deviation) - sum(distrust * deviation)", "sum(trust) + sum(distrust)") }}
