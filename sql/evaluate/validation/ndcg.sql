-- One row: the mean NDCG of one method's lists, under one candidate's settings.
-- Inputs: user_scores
-- Settings: candidate, method
select
    {{ method }} as method,
    {{ candidate }} as candidate,
    avg(ndcg) as score,
    count(*) as scored,
    count(*) filter (where listed > 0) as covered
from {{ user_scores }} as user_scores
