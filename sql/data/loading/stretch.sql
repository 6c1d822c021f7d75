-- One row: whether a few values stretch the top or the bottom of the scale, far from most ratings.
-- The top is stretched if under 1% of the ratings lie in the upper half, or if it is over ten times the median of
-- the positive ratings. The bottom is judged alike, where it lies further below zero than the top lies above.
-- Inputs: rating_values
-- Settings: lowest, highest
{% set low, high = "(" ~ lowest | double ~ ")", "(" ~ highest | double ~ ")" %}
select
    sum(if(rating > ({{ low }} + {{ high }}) / 2, ratings, 0)) < 0.01 * sum(ratings)
    or sum(if(rating > 0 and 10 * rating < {{ high }} - {{ ZERO }}, ratings, 0)) > 0.5 * sum(if(rating > 0, ratings, 0))
        as at_top,
    -{{ low }} > abs({{ high }}) and (
        sum(if(rating < ({{ low }} + {{ high }}) / 2, ratings, 0)) < 0.01 * sum(ratings)
        or sum(if(10 * abs(rating) < -{{ low }} - {{ ZERO }}, ratings, 0)) > 0.5 * sum(ratings)
    ) as at_bottom
from {{ rating_values }} as rating_values
