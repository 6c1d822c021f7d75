-- One row per method and candidate with a prediction. Its RMSE is over the ratings that all those candidates predict,
-- so that none wins by predicting only the easy ones.
-- Inputs: errors
with candidates as (
    select method, count(distinct candidate) as candidates from {{ errors }} group by method
),

marked as (
    select
        errors.method,
        errors.candidate,
        errors.error,
        count(*) over (partition by errors.method, errors.user_key, errors.item_key) = candidates.candidates as is_common
    from {{ errors }} as errors
    inner join candidates on errors.method = candidates.method
)

select
    method,
    candidate,
    sqrt(avg(error * error) filter (where is_common)) as score,
    count(*) filter (where is_common) as scored,
    count(*) as covered
from marked
group by method, candidate
