-- formula: m + mean(dev; w) over raters with q > 0.5 (--profile-threshold)
-- source: O'Donovan and Smyth's filter on earned trust, from a secondary description
-- weight: if(earned_trust > profile_threshold + 1e-9, similarity, 0)
-- raters: similar
user_mean + {{ weighted_mean("deviation", by=weight) }}
