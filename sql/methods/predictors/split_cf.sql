-- formula: m + mean(dev; t) − [mean(dev; d)]₀
-- source: Nalluri eq. 4
-- weight: trust - distrust
-- raters: linked
user_mean + {{ weighted_mean("deviation", by="trust") }}
- coalesce({{ weighted_mean("deviation", by="distrust") }}, 0)
