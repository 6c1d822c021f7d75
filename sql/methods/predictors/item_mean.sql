-- formula: mean(r; 1)
-- source: Victor's baseline, Massa's TrustAll
-- weight: 1
item_mean
