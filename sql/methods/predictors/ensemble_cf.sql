-- formula: m + mean(dev; t where t > 0, else w)
-- source: Victor's EnsembleTrustCF, from a secondary description
-- weight: if(trust > 0, trust, similarity)
-- raters: linked or similar
user_mean + {{ weighted_mean("deviation", by=weight) }}
