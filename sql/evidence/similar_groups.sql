-- One row per target and code, with the totals of the similar raters who have that code.
-- Inputs: pairs
select
    target,
    code,
    0e0 as total_raters,
    0e0 as total_rating,
    0e0 as total_deviation,
    sum(similarity) as total_similarity,
    sum(similarity * rating) as total_similarity_rating,
    sum(similarity * deviation) as total_similarity_deviation
from {{ pairs }} as pairs
where similarity > 0
group by target, code
