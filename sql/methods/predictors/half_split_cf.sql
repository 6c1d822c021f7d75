-- formula: m + (mean(dev; t) − [mean(dev; d)]₀) / 2
-- source: Nalluri eq. 5
-- weight: trust - distrust
-- raters: linked
user_mean + (
    {{ weighted_mean("deviation", by="trust") }} - coalesce({{ weighted_mean("deviation", by="distrust") }}, 0)
) / 2
