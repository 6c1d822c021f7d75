-- One row per target and code, with the totals of the linked raters who have that code.
-- Inputs: pairs
select
    target,
    code,
    count(*)::double as total_raters,
    sum(rating) as total_rating,
    sum(deviation) as total_deviation,
    0e0 as total_similarity,
    0e0 as total_similarity_rating,
    0e0 as total_similarity_deviation
from {{ pairs }} as pairs
group by target, code
