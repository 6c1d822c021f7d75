-- formula: mean(r; w)
-- source: Guo's CF
-- weight: similarity
-- raters: similar
{{ weighted_mean("rating", by="similarity") }}
