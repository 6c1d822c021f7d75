{% set weight = "if(hops %s 1, %s, 0)" % ("=" if near else ">", sign) %}
-- A predictor's expression: the shrunken mean residual of the raters reached in one hop, or in more.
sum({{ weight }} * rating) / (sum({{ weight }}) + {{ 2 if near else 5 }})
