-- formula: m + mean(dev; w) over raters with t > 0
-- source: Victor eq. 3: O'Donovan and Smyth's filter, on stated trust
-- weight: if(trust > 0, similarity, 0)
-- raters: linked
user_mean + {{ weighted_mean("deviation", by=weight) }}
