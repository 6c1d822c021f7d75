-- formula: mean(r; t) − [Σ (M − d)·r / Σ d]₀, both sums over raters with d > 0
-- source: Nalluri eq. 6 as printed
-- weight: trust - distrust
-- raters: linked
{{ weighted_mean("rating", by="trust") }}
- coalesce({{ ratio("sum(if(distrust > 0, (scale_max - distrust) * rating, 0))", "sum(distrust)") }}, 0)
