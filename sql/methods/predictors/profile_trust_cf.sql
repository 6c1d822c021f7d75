-- formula: m + mean(dev; 2·w·q / (w + q)) over raters with w > 0 and q > 0
-- source: O'Donovan and Smyth's weighting, from a secondary description
-- weight: if(similarity > 0, 2 * similarity * earned_trust / (similarity + earned_trust), 0)
-- raters: similar
user_mean + {{ weighted_mean("deviation", by=weight) }}
