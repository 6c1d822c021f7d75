-- formula: mean(r; t) − [mean(M − r; d)]₀
-- source: a repair of Nalluri eq. 6, not in the paper
-- weight: trust - distrust
-- raters: linked
{{ weighted_mean("rating", by="trust") }}
- coalesce({{ weighted_mean("scale_max - rating", by="distrust") }}, 0)
