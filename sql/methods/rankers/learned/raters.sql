{% from "methods/rankers/macros.sql" import draw %}
{% set hints = ["dense group keys"] %}
-- One row per user with a known rating. A rater of few items weighs more in each; the draw breaks ties.
-- Inputs: votes, distrusted
select
    totals.user_key as rater_key,
    totals.likes,
    totals.user_key in (select distrusted.user_key from {{ distrusted }} as distrusted) as is_distrusted,
    {{ draw("ids.user_id") }} as draw,
    (1 + draw * 1e-6) / power(totals.likes + 5, 0.7e0) as damping
from (select user_key, count_if(vote > 0)::integer as likes from {{ votes }} as votes group by user_key) as totals
inner join _store.user_keys as ids on totals.user_key = ids.user_key
