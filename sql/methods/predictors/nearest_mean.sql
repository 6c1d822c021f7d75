-- formula: mean(r; t) over the trusted raters with the fewest hops
-- source: Golbeck's rule for TidalTrust
-- weight: trust
-- raters: linked
{{ ratio(nearest_sum("trust * rating"), nearest_sum("trust")) }}
