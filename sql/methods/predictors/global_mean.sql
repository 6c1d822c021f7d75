-- formula: mean of all known ratings
-- source: a plain baseline
global_mean
