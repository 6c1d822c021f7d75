{% set weight = "if(hops %s, %s, 0)" % (hops, sign) %}
-- A formula: the shrunken mean residual of the raters whom the network reaches in so many hops.
-- Settings: sign, hops, shrinkage
sum({{ weight }} * rating) / (sum({{ weight }}) + {{ shrinkage }})
