-- formula: m
-- source: a plain baseline
user_mean
